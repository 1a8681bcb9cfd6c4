package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.KindDiscovery;
import dev.kubesim.controllers.internal.kit.Located;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.util.List;

/** Deletes objects whose owners have gone, and carries out foreground and orphan deletion. */
public final class GarbageCollector {
  private static final int WORKERS = 20;
  private static final Duration DISCOVERY_RETRY = Duration.ofSeconds(1);

  private final Manager manager;
  private final Graph graph;
  private final DependentCollector dependents;
  private final OwnerFinalizer owners;
  private final Controller<Graph.Id> controller;

  private GarbageCollector(Manager manager) {
    this.manager = manager;
    this.graph = new Graph(manager);
    this.dependents = new DependentCollector(graph);
    this.owners = new OwnerFinalizer(graph);
    this.controller = new Controller<>(manager, WORKERS, graph::get, this::reconcile);
    graph.onSuspect(controller::enqueue);
  }

  /** Starts a collector that knows only its connection, and so has to watch every kind. */
  public static void start(Manager manager) {
    new GarbageCollector(manager).discover();
  }

  /** Starts a collector that watches only the kinds that {@code server} shows to take part in ownership. */
  public static void start(Manager manager, ApiServer server) {
    GarbageCollector self = new GarbageCollector(manager);
    manager.own(KindsInUse.follow(server, self.graph::monitor));
    self.controller.startAfter(List.of());
  }

  private void discover() {
    KindDiscovery.deletableTypes(manager.client(), types -> {
      types.forEach(graph::monitor);
      graph.monitor(Definitions.TYPE);
      Informer definitions = graph.informer(GroupKind.of(Definitions.TYPE)).orElseThrow();
      definitions.store().onChange(change -> {
        if (change.after() != null) {
          Definitions.servedBy(change.object()).ifPresent(graph::monitor);
        }
      });
      controller.startAfter(List.of(definitions));
    }, () -> manager.schedule(DISCOVERY_RETRY, this::discover));
  }

  private void reconcile(Graph.Id id, Reconcile reconcile) {
    JsonObject cached = reconcile.subject();
    if (!needsWork(cached)) {
      reconcile.finish(Result.DONE);
      return;
    }
    ResourceType type = graph.type(id.kind()).orElseThrow();
    reconcile.client().send(Requests.get(type, cached), live -> {
      JsonObject object = live.body();
      if (!live.ok() || !Metadata.uid(object).equals(Metadata.uid(cached))) {
        reconcile.finish(Result.doneIf(live.okOrGone()));
      } else if (Cascade.ORPHAN.isUnderWay(object)) {
        owners.orphanDependents(reconcile, new Located(type, object));
      } else if (Cascade.FOREGROUND.isUnderWay(object)) {
        owners.awaitDependents(reconcile, new Located(type, object));
      } else if (Metadata.isBeingDeleted(object)) {
        reconcile.finish(Result.DONE);
      } else {
        dependents.collect(reconcile, new Located(type, object));
      }
    });
  }

  private boolean needsWork(JsonObject cached) {
    if (Metadata.isBeingDeleted(cached)) {
      return Cascade.ORPHAN.isUnderWay(cached)
          || (Cascade.FOREGROUND.isUnderWay(cached) && !owners.isBlockedInCache(cached));
    }
    return !Metadata.owners(cached).stream().allMatch(owner -> graph.isHeldBy(owner, cached));
  }
}
