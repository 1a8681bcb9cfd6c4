package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Availability;
import dev.kubesim.controllers.internal.workload.Children;
import dev.kubesim.controllers.internal.workload.NextLook;
import dev.kubesim.controllers.internal.workload.Scaler;
import dev.kubesim.controllers.internal.workload.StatusWriter;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Keeps each ReplicaSet, or each ReplicationController, at its count of Pods. */
public final class ReplicaSetController {
  private static final int WORKERS = 5;
  /** The most Pods that one reconcile creates or deletes. */
  private static final int BURST = 500;

  private final Manager manager;
  private final Informer sets;
  private final Index setsByController;
  private final Informer podInformer;
  private final Children pods;
  private final Replicas replicas;
  private final Scaler scaler;

  private ReplicaSetController(Manager manager, Informer sets, Informer pods, String component) {
    this.manager = manager;
    this.sets = sets;
    this.setsByController = sets.store().index(set -> List.of(WorkloadSpecs.controllerUid(set)));
    this.podInformer = pods;
    this.pods = new Children(sets, pods);
    this.replicas = new Replicas(pods.store());
    this.scaler = new Scaler(manager, sets, pods, new EventRecorder(manager, component));
  }

  public static void start(Manager manager) {
    start(manager, WorkloadSpecs.REPLICA_SET, "replicaset-controller");
  }

  public static void startForReplicationControllers(Manager manager) {
    start(manager, WorkloadSpecs.REPLICATION_CONTROLLER, "replication-controller");
  }

  private static void start(Manager manager, ResourceType type, String component) {
    Informer sets = manager.informer(type);
    Informer pods = manager.informer(Pods.TYPE);
    ReplicaSetController self = new ReplicaSetController(manager, sets, pods, component);
    Controller<ObjectKey> controller =
        new Controller<>(manager, WORKERS, sets.store()::get, (key, run) -> self.reconcile(run));
    sets.store().onChange(change -> controller.enqueue(change.key()));
    self.pods.enqueueOwnersOn(controller);
    controller.startAfter(List.of(sets, pods));
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject set = reconcile.subject();
    // Judged together with the read: by the time claiming is over, the cache may have caught up but this list not.
    boolean mayScale = scaler.waitFor(set).isEmpty() && !Metadata.isBeingDeleted(set);
    List<Replica> own = replicas.controlledBy(set);
    LabelSelector selector = WorkloadSpecs.selector(set);
    if (Replica.matching(selector, own).size() == own.size()
        && Replica.matching(selector, replicas.orphansBeside(set)).isEmpty()) {
      reconcile.cacheRead(podInformer);
      scale(reconcile, own, mayScale);
    } else {
      pods.claim(reconcile, Pods::isActive, pod -> true,
          claimed -> scale(reconcile, claimed.stream().map(Replica::of).toList(), mayScale));
    }
  }

  private void scale(Reconcile reconcile, List<Replica> claimed, boolean mayScale) {
    JsonObject set = reconcile.subject();
    long surplus = mayScale ? claimed.size() - WorkloadSpecs.replicas(set) : 0;
    int count = (int) Math.min(Math.abs(surplus), BURST);
    Consumer<Optional<Scaler.Failure>> then = failure -> report(reconcile, claimed, failure);
    if (surplus > 0) {
      List<JsonObject> victims = ScaleDownOrder.sort(podsOf(claimed), nodesOfRelated(set), manager.instant());
      scaler.change(reconcile, List.of(), victims.subList(0, count), then);
    } else if (surplus < 0) {
      JsonObject pod = WorkloadSpecs.newPod(set, WorkloadSpecs.template(set));
      scaler.change(reconcile, Collections.nCopies(count, pod), List.of(), then);
    } else {
      then.accept(Optional.empty());
    }
  }

  private void report(Reconcile reconcile, List<Replica> claimed, Optional<Scaler.Failure> failure) {
    JsonObject set = reconcile.subject();
    Availability availability = Availability.of(set, manager.instant());
    StatusWriter.write(reconcile, sets.type(), ReplicaSetStatus.of(set, claimed, failure, availability), written -> {
      NextLook nextLook = new NextLook(manager);
      availability.next(podsOf(claimed)).ifPresent(nextLook::at);
      scaler.waitFor(set).ifPresent(nextLook::after);
      reconcile.finish(nextLook.applyTo(Result.doneIf(written && failure.isEmpty())));
    });
  }

  private static List<JsonObject> podsOf(List<Replica> replicas) {
    return replicas.stream().map(Replica::pod).toList();
  }

  /**
   * The Node of each Pod of every ReplicaSet under the same Deployment. A ReplicaSet on its own has none, not even its
   * own.
   */
  private List<String> nodesOfRelated(JsonObject set) {
    String parent = WorkloadSpecs.controllerUid(set);
    List<Replica> related = new ArrayList<>();
    Set<Replica> orphans = new HashSet<>();
    for (JsonObject sibling : parent.isEmpty() ? List.<JsonObject>of() : setsByController.get(parent)) {
      LabelSelector selector = WorkloadSpecs.selector(sibling);
      related.addAll(Replica.matching(selector, replicas.controlledBy(sibling)));
      orphans.addAll(Replica.matching(selector, replicas.orphansBeside(sibling)));
    }
    related.addAll(orphans);
    return related.stream().map(Replica::node).toList();
  }
}
