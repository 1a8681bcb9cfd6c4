package dev.kubesim.controllers.internal.daemonset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Availability;
import dev.kubesim.controllers.internal.workload.Children;
import dev.kubesim.controllers.internal.workload.ControllerRevisions;
import dev.kubesim.controllers.internal.workload.NextLook;
import dev.kubesim.controllers.internal.workload.Scaler;
import dev.kubesim.controllers.internal.workload.StatusWriter;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Result;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Keeps one Pod of each DaemonSet on each Node that suits it. */
public final class DaemonSetController {
  private static final int WORKERS = 2;
  /** The most Pods that one reconcile creates, and the most that it deletes. */
  private static final int BURST = 250;

  private final Manager manager;
  private final Informer sets;
  private final Informer nodes;
  private final Informer allRevisions;
  private final Children pods;
  private final Children revisions;
  private final Scaler scaler;
  private final FailedPodBackoff restarts;
  private final Controller<ObjectKey> controller;

  private DaemonSetController(Manager manager, Informer pods) {
    EventRecorder events = new EventRecorder(manager, "daemonset-controller");
    this.manager = manager;
    this.sets = manager.informer(WorkloadSpecs.DAEMON_SET);
    this.nodes = manager.informer(Nodes.TYPE);
    this.allRevisions = manager.informer(ControllerRevisions.TYPE);
    this.pods = new Children(sets, pods);
    this.revisions = new Children(sets, allRevisions);
    this.scaler = new Scaler(manager, sets, pods, events);
    this.restarts = new FailedPodBackoff(manager, events);
    this.controller = new Controller<>(manager, WORKERS, sets.store()::get, (key, run) -> reconcile(run));
  }

  public static void start(Manager manager) {
    Informer pods = manager.informer(Pods.TYPE);
    DaemonSetController self = new DaemonSetController(manager, pods);
    self.sets.store().onChange(self::setChanged);
    self.nodes.store().onChange(self::nodeChanged);
    self.pods.enqueueOwnersOn(self.controller);
    self.revisions.enqueueOwnersOn(self.controller);
    self.controller.startAfter(List.of(self.sets, pods, self.nodes, self.allRevisions));
  }

  private void setChanged(Change change) {
    if (change.after() == null) {
      restarts.forget(change.key());
    }
    controller.enqueue(change.key());
  }

  private void nodeChanged(Change change) {
    JsonObject before = change.before();
    JsonObject after = change.after();
    if (before != null && after != null && Metadata.labels(before).equals(Metadata.labels(after))
        && Objects.equals(before.at("spec", "taints"), after.at("spec", "taints"))) {
      return;
    }
    for (JsonObject set : sets.store().list()) {
      // As in Kubernetes, a deleted Node stays in the status until its Pod has been collected.
      if (after != null || pods.controlledBy(set).stream().map(Pods::nodeName).noneMatch(change.key().name()::equals)) {
        controller.enqueue(ObjectKey.of(set));
      }
    }
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject set = reconcile.subject();
    if (Metadata.isBeingDeleted(set)) {
      reconcile.finish(Result.DONE);
      return;
    }
    revisions.claim(reconcile, claimed -> {
      WritePlan writes = new WritePlan(reconcile.client());
      ControllerRevisions history =
          new ControllerRevisions(set, claimed, allRevisions.store(), ControllerRevisions.POD_LABEL, writes);
      Set<String> inUse = pods.controlledBy(set).stream().map(DaemonSetController::hash).collect(Collectors.toSet());
      history.earlier().stream().filter(revision -> !inUse.contains(hash(revision)))
          .limit(history.excess(history.earlier()))
          .forEach(revision -> writes.delete(ControllerRevisions.TYPE, revision));
      writes.send(result -> {
        if (result.equals(Result.DONE)) {
          // Judged together with the read: by the time claiming is over, the cache may have caught up.
          boolean mayAct = scaler.waitFor(set).isEmpty();
          pods.claim(reconcile, ownPods -> act(reconcile, history, ownPods, mayAct));
        } else {
          reconcile.finish(result);
        }
      });
    });
  }

  private void act(Reconcile reconcile, ControllerRevisions history, List<JsonObject> ownPods, boolean mayAct) {
    JsonObject set = reconcile.subject();
    reconcile.cacheRead(nodes);
    Daemons daemons = new Daemons(set, hash(history.latest()));
    List<Site> sites = Site.survey(daemons, nodes.store().list(), ownPods);
    Availability availability = Availability.of(set, manager.instant());
    NextLook nextLook = new NextLook(manager);
    availability.next(ownPods).ifPresent(nextLook::at);
    JsonObject counts =
        WorkloadSpecs.withCount(count(set.object("status"), daemons, sites, availability), "collisionCount",
            history.collisions());
    JsonObject status = mayAct ? counts.with("observedGeneration", Metadata.generation(set)) : counts;
    Consumer<Optional<Scaler.Failure>> report =
        failure -> StatusWriter.write(reconcile, WorkloadSpecs.DAEMON_SET, status, written -> {
          scaler.waitFor(set).ifPresent(nextLook::after);
          reconcile.finish(nextLook.applyTo(Result.doneIf(written && failure.isEmpty())));
        });
    if (!mayAct) {
      report.accept(Optional.empty());
      return;
    }
    Placement placement = new Placement(set, daemons, sites, availability);
    placement.plan(ownPods.stream().filter(this::isStranded).toList(), pod -> restarts.allow(set, pod, nextLook));
    scaler.change(reconcile, placement.creates().stream().limit(BURST).toList(),
        placement.deletes().stream().limit(BURST).toList(), report);
  }

  /** A Pod that was bound before its Node went is the Pod garbage collector's business. */
  private boolean isStranded(JsonObject pod) {
    String node = Daemons.nodeOf(pod);
    return Pods.nodeName(pod).isEmpty() && !node.isEmpty() && !Metadata.isBeingDeleted(pod)
        && nodes.store().get(new ObjectKey("", node)) == null;
  }

  /** The status counts Nodes, each by its first Pod. */
  private static JsonObject count(JsonObject old, Daemons daemons, List<Site> sites, Availability availability) {
    long wanted = sites.stream().filter(Site::wanted).count();
    List<JsonObject> placed = sites.stream().filter(Site::wanted).flatMap(it -> it.pods().stream().limit(1)).toList();
    long available = placed.stream().filter(availability::holds).count();
    JsonObject status = old.with("desiredNumberScheduled", wanted).with("currentNumberScheduled", placed.size())
        .with("numberMisscheduled", sites.stream().filter(site -> !site.wanted() && !site.pods().isEmpty()).count())
        .with("numberReady", placed.stream().filter(Pods::isReady).count());
    status =
        WorkloadSpecs.withCount(status, "updatedNumberScheduled", placed.stream().filter(daemons::isUpdated).count());
    status = WorkloadSpecs.withCount(status, "numberAvailable", available);
    return WorkloadSpecs.withCount(status, "numberUnavailable", wanted - available);
  }

  private static String hash(JsonObject podOrRevision) {
    return Metadata.labels(podOrRevision).text(ControllerRevisions.POD_LABEL);
  }
}
