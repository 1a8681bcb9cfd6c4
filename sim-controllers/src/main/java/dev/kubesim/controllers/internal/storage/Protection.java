package dev.kubesim.controllers.internal.storage;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.Listing;
import dev.kubesim.controllers.internal.kit.Located;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.List;
import java.util.stream.Stream;

/** Lets a deleted claim or volume go once nothing uses it. */
public final class Protection {
  private static final String OF_CLAIM = "kubernetes.io/pvc-protection";
  private static final String OF_VOLUME = "kubernetes.io/pv-protection";

  private Protection() {}

  public static void ofVolumes(Manager manager) {
    manager.controller(manager.informer(Storage.VOLUME), Controller.Options.DEFAULT, reconcile -> {
      if (isHeld(reconcile.subject(), OF_VOLUME) && !Storage.phase(reconcile.subject()).equals("Bound")) {
        letGo(reconcile, Storage.VOLUME, OF_VOLUME);
      } else {
        reconcile.finish(Result.DONE);
      }
    });
  }

  public static void ofClaims(Manager manager) {
    Informer claims = manager.informer(Storage.CLAIM);
    Informer pods = manager.informer(Pods.TYPE);
    Index users = pods.store().index(pod -> mounted(pod).map(ObjectKey::toString).toList());
    Controller<ObjectKey> controller = new Controller<>(manager, 5, claims.store()::get, (key, reconcile) -> {
      reconcile.cacheRead(pods);
      if (!isHeld(reconcile.subject(), OF_CLAIM) || !users.get(key.toString()).isEmpty()) {
        reconcile.finish(Result.DONE);
        return;
      }
      // The cache may not show a new user yet.
      Listing.live(reconcile, List.of(Pods.TYPE), key.namespace(), live -> {
        if (live.stream().map(Located::object).flatMap(Protection::mounted).anyMatch(key::equals)) {
          reconcile.finish(Result.REQUEUE);
        } else {
          letGo(reconcile, Storage.CLAIM, OF_CLAIM);
        }
      });
    });
    claims.store().onChange(change -> controller.enqueue(change.key()));
    pods.store().onChange(change -> mounted(change.object()).forEach(controller::enqueue));
    controller.startAfter(List.of(claims, pods));
  }

  private static Stream<ObjectKey> mounted(JsonObject pod) {
    return Pods.nodeName(pod).isEmpty()
        ? Stream.empty()
        : Pods.claims(pod).stream().map(name -> new ObjectKey(Metadata.namespace(pod), name));
  }

  private static boolean isHeld(JsonObject object, String finalizer) {
    return Metadata.isBeingDeleted(object) && Metadata.finalizers(object).contains(finalizer);
  }

  private static void letGo(Reconcile reconcile, ResourceType type, String finalizer) {
    List<Json.Text> kept =
        Metadata.finalizers(reconcile.subject()).stream().filter(it -> !it.equals(finalizer)).map(Json::of).toList();
    reconcile.client().send(Requests.replaceMetadata(type, reconcile.subject(), "finalizers", kept),
        reconcile::finishAfter);
  }
}
