package dev.kubesim.controllers.internal.storage;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.LazyCaches;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grows a claim as a storage driver does: first its volume, and then its file system, once a Pod has mounted that. */
final class Resizer {
  private static final String VOLUME_STAGE = "Resizing";
  private static final String NODE_STAGE = "FileSystemResizePending";
  private static final String STAGES = "allocatedResourceStatuses";
  /** A kubelet looks at the volumes of a Pod that is already running about once a minute. */
  private static final long KUBELET_SECONDS = 30;

  private final Manager manager;
  private final Informer claims;
  private final Informer volumes;
  private final Informer classes;
  private final Controller<ObjectKey> controller;
  private final LazyCaches pods = new LazyCaches(this::podChanged);

  private Resizer(Manager manager, Informer claims, Informer volumes, Informer classes) {
    this.manager = manager;
    this.claims = claims;
    this.volumes = volumes;
    this.classes = classes;
    this.controller = new Controller<>(manager, 1, this::growing, (key, run) -> reconcile(run));
  }

  static void start(Manager manager, Informer claims, Informer volumes, Informer classes) {
    Resizer self = new Resizer(manager, claims, volumes, classes);
    claims.store().onChange(change -> self.look(change.key()));
    volumes.store().onChange(change -> self.look(Storage.holderKey(change.object())));
    classes.store().onChange(change -> claims.objects().stream().map(ObjectKey::of).forEach(self::look));
    self.controller.startAfter(List.of(claims, volumes, classes));
  }

  private void podChanged(Change change) {
    Pods.claims(change.object()).forEach(name -> look(new ObjectKey(change.key().namespace(), name)));
  }

  private void look(ObjectKey claim) {
    if (growing(claim) != null) {
      controller.enqueue(claim);
    }
  }

  private @Nullable JsonObject growing(ObjectKey key) {
    JsonObject claim = claims.store().get(key);
    boolean grows = claim != null && Storage.phase(claim).equals("Bound")
        && Storage.granted(claim).compareTo(Storage.request(claim)) < 0;
    return grows ? claim : null;
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject claim = reconcile.subject();
    reconcile.cacheRead(volumes);
    JsonObject volume = volumes.store().get(new ObjectKey("", claim.object("spec").text("volumeName")));
    JsonObject status = claim.object("status");
    JsonObject requests = claim.object("spec").object("resources").object("requests");
    if (volume == null || !Storage.provisions(Storage.classOf(claim, classes.store()))) {
      reconcile.finish(Result.DONE);
    } else if (Storage.capacity(volume).compareTo(Storage.request(claim)) < 0) {
      if (Conditions.holds(status, VOLUME_STAGE) && requests.equals(status.get("allocatedResources"))) {
        reconcile.client().send(
            ApiRequest.put(Requests.path(Storage.VOLUME, volume), volume.withPath(requests, "spec", "capacity")),
            reconcile::finishAfter);
      } else {
        enter(reconcile, status.with("allocatedResources", requests), VOLUME_STAGE, "ControllerResizeInProgress");
      }
    } else if (claim.object("spec").text("volumeMode").equals("Block")) {
      finish(reconcile, volume);
    } else if (Conditions.holds(status, NODE_STAGE)) {
      pods.read(reconcile, List.of(Pods.TYPE), () -> growFileSystem(reconcile, volume));
    } else {
      enter(reconcile, status, NODE_STAGE, "NodeResizePending");
    }
  }

  private void growFileSystem(Reconcile reconcile, JsonObject volume) {
    JsonObject claim = reconcile.subject();
    ReconcileClock clock = new ReconcileClock(manager);
    Instant since = Timestamps.parse(Conditions.find(claim.object("status"), NODE_STAGE).text("lastTransitionTime"))
        .orElse(Instant.EPOCH);
    for (JsonObject pod : pods.get(Pods.TYPE).list()) {
      Instant started = Timestamps.parse(pod.object("status").text("startTime")).orElse(null);
      if (started != null && Pods.isActive(pod) && Metadata.namespace(pod).equals(Metadata.namespace(claim))
          && Pods.claims(pod).contains(Metadata.name(claim))
          && (started.isAfter(since) || clock.reached(since, KUBELET_SECONDS))) {
        finish(reconcile, volume);
        return;
      }
    }
    reconcile.finish(clock.result());
  }

  private void enter(Reconcile reconcile, JsonObject status, String condition, String stage) {
    write(reconcile,
        Conditions.set(atRest(status), Conditions.of(condition, true), Timestamps.format(manager.instant()))
            .withPath(Json.of(stage), STAGES, "storage"));
  }

  private static void finish(Reconcile reconcile, JsonObject volume) {
    write(reconcile,
        atRest(reconcile.subject().object("status")).with("capacity", volume.object("spec").object("capacity")));
  }

  private static JsonObject atRest(JsonObject status) {
    return Conditions.remove(Conditions.remove(status, VOLUME_STAGE), NODE_STAGE).without(STAGES);
  }

  private static void write(Reconcile reconcile, JsonObject status) {
    reconcile.client().send(Requests.updateStatus(Storage.CLAIM, reconcile.subject(), status), reconcile::finishAfter);
  }
}
