package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Adopts the Pods that a ReplicaSet's selector matches, and releases those that it no longer does. */
final class Claims {
  private static final int INVALID = 422;

  private Claims() {}

  /**
   * Gives the Pods that the subject now controls, or fails the reconcile.
   *
   * @param candidates Pods that the subject or nothing controls
   */
  static void claim(Reconcile reconcile, List<JsonObject> candidates, Consumer<List<JsonObject>> then) {
    JsonObject set = reconcile.subject();
    LabelSelector selector = ReplicaSets.selector(set);
    List<JsonObject> kept = new ArrayList<>();
    List<JsonObject> orphans = new ArrayList<>();
    List<ApiRequest> releases = new ArrayList<>();
    for (JsonObject pod : candidates) {
      boolean matches = selector.matches(Metadata.labels(pod));
      boolean owned = Metadata.controller(pod).isPresent();
      if (owned && matches) {
        kept.add(pod);
      } else if (owned && !Metadata.isBeingDeleted(set)) {
        releases.add(patchOwner(pod, JsonObject.EMPTY.with("$patch", "delete").with("uid", Metadata.uid(set))));
      } else if (matches && !Metadata.isBeingDeleted(set)) {
        orphans.add(pod);
      }
    }
    reconcile.client().sendAll(releases, replies -> {
      // A release is invalid if the Pod has been replaced by a namesake, which was never ours.
      if (!replies.stream().allMatch(reply -> reply.okOrGone() || reply.code() == INVALID)) {
        reconcile.finish(Result.FAILED);
      } else if (orphans.isEmpty()) {
        then.accept(kept);
      } else {
        adopt(reconcile, orphans, kept, then);
      }
    });
  }

  private static void adopt(Reconcile reconcile, List<JsonObject> orphans, List<JsonObject> kept,
      Consumer<List<JsonObject>> then) {
    JsonObject set = reconcile.subject();
    // The cache may not show yet that the set is being deleted. Adopting back the Pods that the garbage collector has
    // just orphaned would get them deleted.
    reconcile.client().send(Requests.get(ReplicaSets.TYPE, set), live -> {
      if (!live.ok() || !Metadata.uid(live.body()).equals(Metadata.uid(set)) || Metadata.isBeingDeleted(live.body())) {
        reconcile.finish(Result.FAILED);
        return;
      }
      JsonObject reference = ReplicaSets.controllerReference(set);
      reconcile.client().sendAll(orphans.stream().map(pod -> patchOwner(pod, reference)).toList(), replies -> {
        if (!replies.stream().allMatch(Reply::okOrGone)) {
          reconcile.finish(Result.FAILED);
          return;
        }
        List<JsonObject> claimed = new ArrayList<>(kept);
        for (int i = 0; i < orphans.size(); i++) {
          if (replies.get(i).ok()) {
            claimed.add(orphans.get(i));
          }
        }
        then.accept(claimed);
      });
    });
  }

  private static ApiRequest patchOwner(JsonObject pod, JsonObject entry) {
    JsonObject metadata = JsonObject.EMPTY.with("ownerReferences", JsonArray.of(entry)).with("uid", Metadata.uid(pod));
    return ApiRequest.patch(Requests.path(Pods.TYPE, pod), ApiRequest.STRATEGIC_PATCH,
        JsonObject.EMPTY.with("metadata", metadata));
  }
}
