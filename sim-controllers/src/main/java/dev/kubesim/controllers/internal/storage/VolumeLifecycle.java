package dev.kubesim.controllers.internal.storage;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.List;

/** Makes a free volume Available, and releases and reclaims one whose claim has gone. */
record VolumeLifecycle(Informer claims, Informer volumes, EventRecorder events) {
  void start(Manager manager) {
    Controller<ObjectKey> controller = new Controller<>(manager, 1, volumes.store()::get, (key, run) -> reconcile(run));
    Index byHolder = volumes.store().index(volume -> List.of(Storage.holderKey(volume).toString()));
    volumes.store().onChange(change -> controller.enqueue(change.key()));
    claims.store().onChange(
        change -> byHolder.get(change.key().toString()).stream().map(ObjectKey::of).forEach(controller::enqueue));
    controller.startAfter(List.of(claims, volumes));
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject volume = reconcile.subject();
    reconcile.cacheRead(claims);
    JsonObject claim = claims.store().get(Storage.holderKey(volume));
    if (!Storage.holder(volume).has("uid")) {
      enter(reconcile, "Available");
    } else if (claim == null || !Storage.isKeptFor(volume, claim)) {
      // The cache may just not show the claim yet.
      reconcile.client().send(ApiRequest.get(Requests.path(Storage.CLAIM, Storage.holderKey(volume))), live -> {
        if (live.notFound() || (live.ok() && !Storage.isKeptFor(volume, live.body()))) {
          release(reconcile);
        } else {
          reconcile.finish(Result.REQUEUE);
        }
      });
    } else if (List.of("", Metadata.name(volume)).contains(claim.object("spec").text("volumeName"))) {
      reconcile.finish(Result.DONE);
    } else if (WorkloadSpecs.annotations(volume).has(Storage.PROVISIONED_BY)) {
      release(reconcile);
    } else {
      unbind(reconcile);
    }
  }

  /** The claim has got another volume. */
  private static void unbind(Reconcile reconcile) {
    JsonObject volume = reconcile.subject();
    JsonObject annotations = WorkloadSpecs.annotations(volume);
    JsonObject spec = volume.object("spec").withOptional("claimRef",
        annotations.has(Storage.BOUND_BY_CONTROLLER) ? null : Storage.holder(volume).without("uid"));
    reconcile.client().send(ApiRequest.put(Requests.path(Storage.VOLUME, volume),
        volume.with("spec", spec).withPath(annotations.without(Storage.BOUND_BY_CONTROLLER), "metadata",
            "annotations")),
        reconcile::finishAfter);
  }

  private void release(Reconcile reconcile) {
    JsonObject volume = reconcile.subject();
    String policy = volume.object("spec").text("persistentVolumeReclaimPolicy");
    if (policy.equals("Recycle")) {
      events.warning(volume, "NotSimulated", "kubesim does not recycle volumes");
    }
    if (policy.equals("Delete") && Storage.phase(volume).equals("Released") && !Metadata.isBeingDeleted(volume)) {
      reconcile.client().send(
          ApiRequest.delete(Requests.path(Storage.VOLUME, volume), Requests.onlyThisRevision(volume)),
          reconcile::finishAfter);
    } else {
      enter(reconcile, "Released");
    }
  }

  private static void enter(Reconcile reconcile, String phase) {
    JsonObject volume = reconcile.subject();
    if (Storage.phase(volume).equals(phase)) {
      reconcile.finish(Result.DONE);
    } else {
      reconcile.client().send(
          Requests.updateStatus(Storage.VOLUME, volume, volume.object("status").with("phase", phase)),
          reconcile::finishAfter);
    }
  }
}
