package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.gc.OwnerCheck.Finding;
import dev.kubesim.controllers.internal.kit.Located;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayList;
import java.util.List;

/** Deletes an object that no owner holds any more, or drops its references to those that do not. */
final class DependentCollector {
  private final Graph graph;

  DependentCollector(Graph graph) {
    this.graph = graph;
  }

  /** Every write is conditional on {@code item}'s revision, so an object that has found a new owner is safe. */
  void collect(Reconcile reconcile, Located item) {
    OwnerCheck.run(graph, reconcile.client(), item.object(), findings -> {
      if (findings.contains(Finding.UNANSWERED)) {
        reconcile.finish(Result.FAILED);
      } else if (findings.stream().noneMatch(DependentCollector::letsGo)) {
        reconcile.finish(findings.contains(Finding.UNCACHED) ? Result.REQUEUE : Result.DONE);
      } else if (!findings.stream().allMatch(DependentCollector::letsGo)) {
        keepOnlyHolders(reconcile, item, findings);
      } else if (findings.contains(Finding.WAITING) && !graph.dependents(Metadata.uid(item.object())).isEmpty()) {
        deleteInForeground(reconcile, item);
      } else {
        delete(reconcile, item, policyOf(item.object()));
      }
    });
  }

  private static boolean letsGo(Finding finding) {
    return finding == Finding.GONE || finding == Finding.WAITING;
  }

  private static void keepOnlyHolders(Reconcile reconcile, Located item, List<Finding> findings) {
    List<JsonObject> kept = new ArrayList<>();
    List<JsonObject> references = OwnerReferences.of(item.object());
    for (int i = 0; i < references.size(); i++) {
      if (!letsGo(findings.get(i))) {
        kept.add(references.get(i));
      }
    }
    reconcile.client().send(OwnerReferences.replace(item, kept), reply -> finish(reconcile, reply));
  }

  private void deleteInForeground(Reconcile reconcile, Located item) {
    // A dependent that is itself waiting may be this object's owner too. In such a cycle each would wait for the other.
    boolean mayBeCycle = graph.dependents(Metadata.uid(item.object())).stream().map(graph::get)
        .anyMatch(dependent -> dependent != null && Cascade.FOREGROUND.isUnderWay(dependent));
    if (!mayBeCycle) {
      delete(reconcile, item, "Foreground");
      return;
    }
    List<JsonObject> unblocking = OwnerReferences.of(item.object()).stream()
        .map(entry -> entry.flag("blockOwnerDeletion") ? entry.with("blockOwnerDeletion", false) : entry).toList();
    reconcile.client().send(OwnerReferences.replace(item, unblocking), reply -> {
      if (reply.ok()) {
        delete(reconcile, new Located(item.type(), reply.body()), "Foreground");
      } else {
        finish(reconcile, reply);
      }
    });
  }

  private static String policyOf(JsonObject object) {
    List<String> finalizers = Metadata.finalizers(object);
    if (finalizers.contains(Cascade.ORPHAN.finalizer())) {
      return "Orphan";
    }
    return finalizers.contains(Cascade.FOREGROUND.finalizer()) ? "Foreground" : "Background";
  }

  private static void delete(Reconcile reconcile, Located item, String policy) {
    JsonObject options = Requests.onlyThis(item.object()).with("propagationPolicy", policy)
        .withPath(Json.of(Requests.resourceVersion(item.object())), "preconditions", "resourceVersion");
    reconcile.client().send(ApiRequest.delete(item.path(), options), reply -> finish(reconcile, reply));
  }

  private static void finish(Reconcile reconcile, Reply write) {
    reconcile.finish(Result.doneIf(write.okOrGone()));
  }
}
