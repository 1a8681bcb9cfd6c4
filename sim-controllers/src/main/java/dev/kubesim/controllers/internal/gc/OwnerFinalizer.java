package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.Listing;
import dev.kubesim.controllers.internal.kit.Located;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.List;
import java.util.function.Consumer;

/**
 * Lets an owner go once its dependents are orphaned or gone. It lists them from the server: a dependent that a late
 * watch hid would be deleted though it was to be orphaned, or outlive an owner that was to wait for it.
 */
final class OwnerFinalizer {
  private final Graph graph;

  OwnerFinalizer(Graph graph) {
    this.graph = graph;
  }

  void orphanDependents(Reconcile reconcile, Located owner) {
    String uid = Metadata.uid(owner.object());
    liveDependents(reconcile, owner, dependents -> reconcile.client()
        .sendAll(dependents.stream().map(dependent -> OwnerReferences.remove(dependent, uid)).toList(), replies -> {
          if (replies.stream().allMatch(Reply::okOrGone)) {
            release(reconcile, owner, Cascade.ORPHAN);
          } else {
            reconcile.finish(Result.FAILED);
          }
        }));
  }

  void awaitDependents(Reconcile reconcile, Located owner) {
    liveDependents(reconcile, owner, dependents -> {
      if (dependents.stream().anyMatch(dependent -> blocks(dependent.object(), owner.object()))) {
        reconcile.finish(Result.REQUEUE);
      } else {
        release(reconcile, owner, Cascade.FOREGROUND);
      }
    });
  }

  /** If so, the graph will name the owner again when that dependent goes. */
  boolean isBlockedInCache(JsonObject owner) {
    return graph.dependents(Metadata.uid(owner)).stream().map(graph::get)
        .anyMatch(dependent -> dependent != null && blocks(dependent, owner));
  }

  /** A reference that has the owner's UID but the wrong name or namespace leads elsewhere, and blocks nothing. */
  private boolean blocks(JsonObject dependent, JsonObject owner) {
    return Metadata.owners(dependent).stream().anyMatch(reference -> reference.blockOwnerDeletion()
        && reference.uid().equals(Metadata.uid(owner)) && graph.cachedOwner(reference, dependent).isPresent());
  }

  private void liveDependents(Reconcile reconcile, Located owner, Consumer<List<Located>> then) {
    String uid = Metadata.uid(owner.object());
    List<ResourceType> types = graph.types().stream().filter(type -> type.namespaced() || !owner.type().namespaced())
        .toList();
    Listing.live(reconcile, types, Metadata.namespace(owner.object()), all -> then.accept(all.stream()
        .filter(item -> OwnerReferences.of(item.object()).stream().anyMatch(it -> it.text("uid").equals(uid)))
        .toList()));
  }

  private static void release(Reconcile reconcile, Located owner, Cascade cascade) {
    List<Json.Text> others = Metadata.finalizers(owner.object()).stream()
        .filter(name -> !name.equals(cascade.finalizer())).map(Json::of).toList();
    reconcile.client().send(Requests.replaceMetadata(owner.type(), owner.object(), "finalizers", others),
        reply -> reconcile.finish(Result.doneIf(reply.okOrGone())));
  }
}
