package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Adopts the objects that belong to a reconcile's subject, and releases those that no longer do. */
record Adoption(Reconcile reconcile, ResourceType ownerType, ResourceType childType) {
  private static final int INVALID = 422;

  /**
   * Gives the objects that the subject now controls, or fails the reconcile.
   *
   * @param candidates objects that the subject or nothing controls
   */
  void settle(List<JsonObject> candidates, Predicate<JsonObject> belongs, Consumer<List<JsonObject>> then) {
    JsonObject owner = reconcile.subject();
    boolean alive = !Metadata.isBeingDeleted(owner);
    List<JsonObject> kept = new ArrayList<>();
    List<JsonObject> orphans = new ArrayList<>();
    List<ApiRequest> releases = new ArrayList<>();
    for (JsonObject child : candidates) {
      boolean matches = belongs.test(child);
      boolean owned = Metadata.controller(child).isPresent();
      if (owned && matches) {
        kept.add(child);
      } else if (owned && alive) {
        releases.add(patchOwner(child, JsonObject.EMPTY.with("$patch", "delete").with("uid", Metadata.uid(owner))));
      } else if (matches && alive && !Metadata.isBeingDeleted(child)) {
        orphans.add(child);
      }
    }
    reconcile.client().sendAll(releases, replies -> {
      // A release is invalid if the child has been replaced by a namesake, which was never ours.
      if (!replies.stream().allMatch(reply -> reply.okOrGone() || reply.code() == INVALID)) {
        reconcile.finish(Result.FAILED);
      } else if (orphans.isEmpty()) {
        then.accept(kept);
      } else {
        adopt(orphans, kept, then);
      }
    });
  }

  private void adopt(List<JsonObject> orphans, List<JsonObject> kept, Consumer<List<JsonObject>> then) {
    JsonObject owner = reconcile.subject();
    // The cache may not show yet that the owner is being deleted. Adopting back what the garbage collector has just
    // orphaned would get it deleted.
    reconcile.client().send(Requests.get(ownerType, owner), live -> {
      if (!live.ok() || !Metadata.uid(live.body()).equals(Metadata.uid(owner))
          || Metadata.isBeingDeleted(live.body())) {
        reconcile.finish(Result.FAILED);
        return;
      }
      JsonObject reference = WorkloadSpecs.controllerReference(owner);
      reconcile.client().sendAll(orphans.stream().map(child -> patchOwner(child, reference)).toList(), replies -> {
        if (!replies.stream().allMatch(Reply::okOrGone)) {
          reconcile.finish(Result.FAILED);
          return;
        }
        // The cached revisions stand for them, so that all that is decided rests on one moment's view.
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

  private ApiRequest patchOwner(JsonObject child, JsonObject entry) {
    JsonObject metadata =
        JsonObject.EMPTY.with("ownerReferences", JsonArray.of(entry)).with("uid", Metadata.uid(child));
    return ApiRequest.patch(Requests.path(childType, child), ApiRequest.STRATEGIC_PATCH,
        JsonObject.EMPTY.with("metadata", metadata));
  }
}
