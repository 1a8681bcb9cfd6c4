package dev.kubesim.controllers.internal.statefulset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Availability;
import dev.kubesim.controllers.internal.workload.Children;
import dev.kubesim.controllers.internal.workload.ControllerRevisions;
import dev.kubesim.controllers.internal.workload.NextLook;
import dev.kubesim.controllers.internal.workload.StatusWriter;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Result;
import java.util.List;
import java.util.function.Consumer;

/** Keeps one Pod for each ordinal of each StatefulSet. Their names are fixed, so it needs no expectations. */
public final class StatefulSetController {
  private static final int WORKERS = 5;

  private final Manager manager;
  private final Informer claims;
  private final Informer allRevisions;
  private final Children pods;
  private final Children revisions;
  private final EventRecorder events;

  private StatefulSetController(Manager manager, Informer sets, Informer pods) {
    this.manager = manager;
    this.claims = manager.informer(Members.CLAIM);
    this.allRevisions = manager.informer(ControllerRevisions.TYPE);
    this.pods = new Children(sets, pods);
    this.revisions = new Children(sets, allRevisions);
    this.events = new EventRecorder(manager, "statefulset-controller");
  }

  public static void start(Manager manager) {
    Informer sets = manager.informer(WorkloadSpecs.STATEFUL_SET);
    Informer pods = manager.informer(Pods.TYPE);
    StatefulSetController self = new StatefulSetController(manager, sets, pods);
    Controller<ObjectKey> controller =
        new Controller<>(manager, WORKERS, sets.store()::get, (key, run) -> self.reconcile(run));
    sets.store().onChange(change -> controller.enqueue(change.key()));
    self.pods.enqueueOwnersOn(controller);
    self.revisions.enqueueOwnersOn(controller);
    Index byClaimPrefix = sets.store().index(set -> new Members(set).claims(0).stream()
        .map(claim -> Members.withoutOrdinal(ObjectKey.of(claim).toString())).toList());
    self.claims.store().onChange(change -> byClaimPrefix.get(Members.withoutOrdinal(change.key().toString()))
        .forEach(set -> controller.enqueue(ObjectKey.of(set))));
    controller.startAfter(List.of(sets, pods, self.claims, self.allRevisions));
  }

  private void reconcile(Reconcile reconcile) {
    Members members = new Members(reconcile.subject());
    revisions.claim(reconcile, ownRevisions -> pods.claim(reconcile, pod -> true, members::includes,
        ownPods -> act(reconcile, ownRevisions, ownPods)));
  }

  private void act(Reconcile reconcile, List<JsonObject> ownRevisions, List<JsonObject> ownPods) {
    JsonObject set = reconcile.subject();
    Members members = new Members(set);
    WritePlan writes = new WritePlan(reconcile.client());
    ControllerRevisions history =
        new ControllerRevisions(set, ownRevisions, allRevisions.store(), "controller.kubernetes.io/hash", writes);
    SetRevisions versions = SetRevisions.of(set, history);
    Availability availability = Availability.of(set, manager.instant());
    JsonObject status = versions.status(set, ownPods, availability).with("collisionCount", history.collisions());
    Consumer<Result> report = result -> StatusWriter.write(reconcile, WorkloadSpecs.STATEFUL_SET, status, written -> {
      NextLook nextLook = new NextLook(manager);
      availability.next(ownPods).ifPresent(nextLook::at);
      reconcile.finish(nextLook.applyTo(written ? result : Result.FAILED));
    });
    if (Metadata.isBeingDeleted(set)) {
      report.accept(Result.DONE);
      return;
    }
    reconcile.cacheRead(claims);
    new Progression(members, ownPods, versions, availability, new MemberWrites(members, claims.store(), writes, events))
        .plan();
    List<JsonObject> unused = history.earlier().stream().filter(revision -> !revision.equals(versions.current())
        && ownPods.stream().noneMatch(pod -> SetRevisions.isOf(pod, revision))).toList();
    unused.stream().limit(history.excess(unused))
        .forEach(revision -> writes.delete(ControllerRevisions.TYPE, revision));
    writes.send(report);
  }
}
