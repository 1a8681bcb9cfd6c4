package dev.kubesim.controllers.internal.deployment;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Children;
import dev.kubesim.controllers.internal.workload.NextLook;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves each Deployment's Pods to its current template, by scaling one ReplicaSet for each template. */
public final class DeploymentController {
  private static final int WORKERS = 5;

  private final Manager manager;
  private final Informer deployments;
  private final Informer replicaSets;
  private final Children sets;
  private final EventRecorder events;
  private final Controller<ObjectKey> controller;
  private @Nullable PodCache podCache;

  private record PodCache(Informer informer, Children bySet) {}

  private DeploymentController(Manager manager) {
    this.manager = manager;
    this.deployments = manager.informer(WorkloadSpecs.DEPLOYMENT);
    this.replicaSets = manager.informer(WorkloadSpecs.REPLICA_SET);
    this.sets = new Children(deployments, replicaSets);
    this.events = new EventRecorder(manager, "deployment-controller");
    this.controller = new Controller<>(manager, WORKERS, deployments.store()::get, (key, run) -> reconcile(run));
  }

  public static void start(Manager manager) {
    DeploymentController self = new DeploymentController(manager);
    self.deployments.store().onChange(change -> self.controller.enqueue(change.key()));
    self.sets.enqueueOwnersOn(self.controller);
    self.controller.startAfter(List.of(self.deployments, self.replicaSets));
  }

  private void reconcile(Reconcile reconcile) {
    if (RolloutLimits.recreates(reconcile.subject())) {
      pods().informer().whenSynced(() -> act(reconcile));
    } else {
      act(reconcile);
    }
  }

  private void act(Reconcile reconcile) {
    sets.claim(reconcile, claimed -> {
      JsonObject deployment = reconcile.subject();
      WritePlan writes = new WritePlan(reconcile.client());
      NextLook nextLook = new NextLook(manager);
      DeploymentStatus status = new DeploymentStatus(deployment, manager.instant());
      Revisions revisions = new Revisions(deployment, claimed, status, writes, events);
      new RolloutPlanner(deployment, revisions, status, replicaSets.store(), set -> hasRunningPods(reconcile, set))
          .plan();
      status.write(writes);
      status.deadline().ifPresent(nextLook::at);
      writes.send(result -> reconcile.finish(nextLook.applyTo(result)));
    });
  }

  private boolean hasRunningPods(Reconcile reconcile, JsonObject set) {
    reconcile.cacheRead(pods().informer());
    return !pods().bySet().controlledBy(set).stream().allMatch(Pods::isFinished);
  }

  /** Only the Recreate strategy looks at Pods, so they are not watched until a Deployment has it. */
  private PodCache pods() {
    if (podCache == null) {
      Informer informer = manager.informer(Pods.TYPE);
      podCache = new PodCache(informer, new Children(replicaSets, informer));
      informer.store().onChange(this::podChanged);
    }
    return podCache;
  }

  private void podChanged(Change change) {
    JsonObject before = change.before();
    JsonObject after = change.after();
    if (before != null && (after == null || Pods.isFinished(after) || Metadata.controller(after).isEmpty())) {
      pods().bySet().controllerOf(before).map(replicaSets.store()::get).flatMap(sets::controllerOf)
          .map(deployments.store()::get).filter(RolloutLimits::recreates).map(ObjectKey::of)
          .ifPresent(controller::enqueue);
    }
  }
}
