package dev.kubesim.controllers.internal.storage;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.pods.NodeFit;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Binds each claim to a volume. It also plays every provisioner. */
public final class Binder {
  private final Informer claims;
  private final Informer volumes;
  private final Informer classes;
  private final EventRecorder events;
  /** What each claim was last told, by UID. */
  private final Map<String, String> told = new HashMap<>();

  private Binder(Manager manager) {
    this.claims = manager.informer(Storage.CLAIM);
    this.volumes = manager.informer(Storage.VOLUME);
    this.classes = manager.informer(Storage.CLASS);
    this.events = new EventRecorder(manager, "persistentvolume-controller");
  }

  public static void start(Manager manager) {
    Binder self = new Binder(manager);
    Controller<ObjectKey> controller =
        new Controller<>(manager, 1, self.claims.store()::get, (key, run) -> self.reconcile(run));
    Index byPhase = self.claims.store().index(claim -> List.of(Storage.phase(claim)));
    Runnable retry = () -> byPhase.get("Pending").stream().map(ObjectKey::of).forEach(controller::enqueue);
    self.claims.store().onChange(change -> {
      if (change.after() == null) {
        self.told.remove(Metadata.uid(change.object()));
      }
      controller.enqueue(change.key());
    });
    self.classes.store().onChange(change -> retry.run());
    self.volumes.store().onChange(change -> {
      controller.enqueue(Storage.holderKey(change.object()));
      if (!WorkloadSpecs.annotations(change.object()).has(Storage.PROVISIONED_BY)
          || Storage.holder(change.object()).isEmpty()) {
        retry.run();
      }
    });
    controller.startAfter(List.of(self.claims, self.volumes, self.classes));
    new VolumeLifecycle(self.claims, self.volumes, self.events).start(manager);
    Resizer.start(manager, self.claims, self.volumes, self.classes);
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject claim = reconcile.subject();
    reconcile.cacheRead(volumes);
    String name = claim.object("spec").text("volumeName");
    JsonObject volume = volumes.store().get(new ObjectKey("", name));
    String node = WorkloadSpecs.annotations(claim).text(Storage.SELECTED_NODE);
    if (name.isEmpty() && node.isEmpty()) {
      find(reconcile, it -> true, Storage.waitsForPod(Storage.classOf(claim, classes.store())));
    } else if (name.isEmpty()) {
      reconcile.client().send(ApiRequest.get(Requests.path(Nodes.TYPE, new ObjectKey("", node))), reply -> {
        if (reply.ok()) {
          find(reconcile, it -> NodeFit.reaches(reply.body(), it), false);
        } else {
          reconcile.finish(Result.doneIf(reply.notFound()));
        }
      });
    } else if (volume == null) {
      loseIfGone(reconcile, name);
    } else if (Storage.isKeptFor(volume, claim)
        || (Storage.holder(volume).isEmpty() && Storage.mismatch(claim, volume).isEmpty())) {
      bind(reconcile, volume);
    } else if (Storage.holder(volume).isEmpty()) {
      tell(reconcile, true, "VolumeMismatch",
          "Cannot bind to requested volume \"" + name + "\": " + Storage.mismatch(claim, volume));
    } else {
      tell(reconcile, true, "FailedBinding", "volume \"" + name + "\" already bound to a different claim.");
    }
  }

  private void find(Reconcile reconcile, Predicate<JsonObject> reachable, boolean awaitsPod) {
    JsonObject claim = reconcile.subject();
    JsonObject storageClass = Storage.classOf(claim, classes.store());
    Optional<JsonObject> found = Storage.matching(claim, volumes.objects()).stream()
        .filter(volume -> Storage.isKeptFor(volume, claim) || (!awaitsPod && reachable.test(volume))).findFirst();
    if (found.isPresent()) {
      bind(reconcile, found.get());
    } else if (awaitsPod) {
      tell(reconcile, false, "WaitForFirstConsumer", "waiting for first consumer to be created before binding");
    } else if (Storage.provisions(storageClass)) {
      provision(reconcile, storageClass);
    } else if (Storage.className(claim).isEmpty()) {
      tell(reconcile, false, "FailedBinding",
          "no persistent volumes available for this claim and no storage class is set");
    } else {
      tell(reconcile, true, "ProvisioningFailed", storageClass.isEmpty()
          ? "storageclass.storage.k8s.io \"" + Storage.className(claim) + "\" not found"
          : "no volume plugin matched name: kubernetes.io/no-provisioner");
    }
  }

  /** The volume is named after the claim's UID, so it cannot be made twice. The watch brings it back, to be bound. */
  private void provision(Reconcile reconcile, JsonObject storageClass) {
    JsonObject claim = reconcile.subject();
    String name = "pvc-" + Metadata.uid(claim);
    String provisioner = storageClass.text("provisioner");
    JsonObject spec = claim.object("spec")
        .map((field, value) -> List.of("accessModes", "storageClassName", "volumeMode").contains(field) ? value : null)
        .with("capacity", claim.object("spec").object("resources").object("requests"))
        .with("claimRef", Requests.referenceTo(claim))
        .withOptional("persistentVolumeReclaimPolicy", storageClass.get("reclaimPolicy"))
        .withPath(Json.of("/var/lib/kubesim/" + name), "hostPath", "path");
    JsonObject volume =
        WorkloadSpecs.withAnnotation(JsonObject.EMPTY.with("apiVersion", "v1").with("kind", Storage.VOLUME.kind())
            .withPath(Json.of(name), "metadata", "name").with("spec", spec), Storage.PROVISIONED_BY, provisioner);
    reconcile.client().send(ApiRequest.post(Storage.VOLUME.path(""), volume), reply -> {
      if (reply.ok()) {
        events.normal(claim, "ProvisioningSucceeded", "Successfully provisioned volume " + name);
      } else if (!reply.conflict()) {
        events.warning(claim, "ProvisioningFailed", "Error creating provisioned PV object: " + reply.message());
      }
      reconcile.finish(Result.doneIf(reply.ok() || reply.conflict()));
    });
  }

  /** The volume is written first, and conditionally, so that two claims never both get it. */
  private void bind(Reconcile reconcile, JsonObject volume) {
    JsonObject claim = reconcile.subject();
    JsonObject taken = Storage.holder(volume).isEmpty()
        ? WorkloadSpecs.withAnnotation(volume, Storage.BOUND_BY_CONTROLLER, "yes")
        : volume;
    if (!Storage.holder(volume).has("uid")) {
      taken = taken.withPath(Requests.referenceTo(claim), "spec", "claimRef");
    }
    JsonObject bound = claim.object("spec").has("volumeName")
        ? claim
        : WorkloadSpecs.withAnnotation(claim, Storage.BOUND_BY_CONTROLLER, "yes").withPath(
            Json.of(Metadata.name(volume)),
            "spec", "volumeName");
    bound = WorkloadSpecs.withAnnotation(bound, "pv.kubernetes.io/bind-completed", "yes");
    JsonObject status = claim.object("status").with("phase", "Bound").with("accessModes",
        volume.object("spec").array("accessModes"));
    if (!Storage.phase(claim).equals("Bound")) {
      status = status.with("capacity", volume.object("spec").object("capacity"));
    }
    WritePlan writes = new WritePlan(reconcile.client());
    if (!taken.equals(volume)) {
      writes.update(Storage.VOLUME, taken);
    }
    if (!Storage.phase(volume).equals("Bound")) {
      writes.updateStatus(Storage.VOLUME, taken.withPath(Json.of("Bound"), "status", "phase"));
    }
    if (!bound.equals(claim)) {
      writes.update(Storage.CLAIM, bound);
    }
    if (!status.equals(claim.object("status"))) {
      writes.updateStatus(Storage.CLAIM, bound.with("status", status));
    }
    writes.send(reconcile::finish);
  }

  private void loseIfGone(Reconcile reconcile, String volume) {
    JsonObject claim = reconcile.subject();
    if (!Storage.phase(claim).equals("Bound")) {
      reconcile.finish(Result.DONE);
      return;
    }
    reconcile.client().send(ApiRequest.get(Requests.path(Storage.VOLUME, new ObjectKey("", volume))), live -> {
      if (live.notFound()) {
        events.warning(claim, "ClaimLost", "Bound claim has lost its PersistentVolume. Data on the volume is lost!");
        reconcile.client().send(Requests.updateStatus(Storage.CLAIM, claim, JsonObject.EMPTY.with("phase", "Lost")),
            reconcile::finishAfter);
      } else {
        reconcile.finish(Result.doneIf(live.ok()));
      }
    });
  }

  private void tell(Reconcile reconcile, boolean warning, String reason, String message) {
    JsonObject claim = reconcile.subject();
    boolean news = !message.equals(told.put(Metadata.uid(claim), message));
    if (news && warning) {
      events.warning(claim, reason, message);
    } else if (news) {
      events.normal(claim, reason, message);
    }
    reconcile.finish(Result.DONE);
  }
}
