package dev.kubesim.controllers.internal.builtin;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.controllers.internal.access.AccountTokens;
import dev.kubesim.controllers.internal.access.RoleAggregation;
import dev.kubesim.controllers.internal.autoscaler.AutoscalerController;
import dev.kubesim.controllers.internal.cronjob.CronJobController;
import dev.kubesim.controllers.internal.daemonset.DaemonSetController;
import dev.kubesim.controllers.internal.deployment.DeploymentController;
import dev.kubesim.controllers.internal.disruption.DisruptionController;
import dev.kubesim.controllers.internal.endpoints.Backends;
import dev.kubesim.controllers.internal.endpoints.EndpointSlices;
import dev.kubesim.controllers.internal.endpoints.Endpoints;
import dev.kubesim.controllers.internal.gc.GarbageCollector;
import dev.kubesim.controllers.internal.job.JobController;
import dev.kubesim.controllers.internal.job.JobExpiry;
import dev.kubesim.controllers.internal.job.Jobs;
import dev.kubesim.controllers.internal.kit.UserAgents;
import dev.kubesim.controllers.internal.kubelet.Kubelet;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.namespace.NamespaceController;
import dev.kubesim.controllers.internal.namespace.NamespaceDefaults;
import dev.kubesim.controllers.internal.node.NodeLifecycle;
import dev.kubesim.controllers.internal.node.PodCollector;
import dev.kubesim.controllers.internal.node.TaintEviction;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.quota.QuotaController;
import dev.kubesim.controllers.internal.replicaset.ReplicaSetController;
import dev.kubesim.controllers.internal.scheduler.PodScheduler;
import dev.kubesim.controllers.internal.statefulset.StatefulSetController;
import dev.kubesim.controllers.internal.storage.Binder;
import dev.kubesim.controllers.internal.storage.Protection;
import dev.kubesim.controllers.internal.storage.Storage;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Manager;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One built-in controller: its name in a scenario, its name to the server, and how it starts.
 *
 * @param alarms under {@link ControlPlane} it sleeps until one of these rings; with none, it starts at once
 */
record Builtin(String name, String userAgent, Consumer<Manager> starter, List<LazyStarts.Alarm> alarms) {
  static final Builtin KUBELET =
      new Builtin("kubelet", UserAgents.KUBELET, manager -> Kubelet.start(manager, List.of(), ContainerRuntime.NONE))
          .wokenBy(Pods.TYPE).wokenBy(Nodes.TYPE, Nodes::owesReport);
  static final Builtin GARBAGE_COLLECTOR = new Builtin("garbagecollector",
      UserAgents.controllerManager("generic-garbage-collector"), GarbageCollector::start);
  static final Builtin SERVICE_ACCOUNT =
      new Builtin("serviceaccount", NamespaceDefaults.ACCOUNT_AGENT, NamespaceDefaults::keepDefaultAccounts)
          .wokenBy(NamespaceController.TYPE, NamespaceDefaults::isAdded)
          .wokenByRemovalOf(NamespaceDefaults.SERVICE_ACCOUNT);

  static final List<Builtin> ALL = List.of(
      new Builtin("replicaset", UserAgents.controllerManager("replicaset-controller"), ReplicaSetController::start)
          .wokenBy(WorkloadSpecs.REPLICA_SET),
      new Builtin("replicationcontroller", UserAgents.controllerManager("replication-controller"),
          ReplicaSetController::startForReplicationControllers).wokenBy(WorkloadSpecs.REPLICATION_CONTROLLER),
      new Builtin("deployment", UserAgents.controllerManager("deployment-controller"), DeploymentController::start)
          .wokenBy(WorkloadSpecs.DEPLOYMENT),
      new Builtin("daemonset", UserAgents.controllerManager("daemon-set-controller"), DaemonSetController::start)
          .wokenBy(WorkloadSpecs.DAEMON_SET),
      new Builtin("statefulset", UserAgents.controllerManager("statefulset-controller"), StatefulSetController::start)
          .wokenBy(WorkloadSpecs.STATEFUL_SET),
      new Builtin("horizontalpodautoscaler", UserAgents.controllerManager("horizontal-pod-autoscaler"),
          AutoscalerController::start).wokenBy(AutoscalerController.TYPE),
      GARBAGE_COLLECTOR,
      new Builtin("job", UserAgents.controllerManager("job-controller"), JobController::start).wokenBy(Jobs.TYPE)
          .wokenBy(Pods.TYPE, Jobs::isTracked),
      new Builtin("ttl-after-finished", UserAgents.controllerManager("ttl-after-finished-controller"),
          JobExpiry::start).wokenBy(Jobs.TYPE, JobExpiry::expires),
      new Builtin("cronjob", UserAgents.controllerManager("cronjob-controller"), CronJobController::start)
          .wokenBy(CronJobController.TYPE),
      new Builtin("scheduler", UserAgents.SCHEDULER, PodScheduler::start).wokenBy(Pods.TYPE),
      KUBELET,
      new Builtin("nodelifecycle", UserAgents.controllerManager("node-controller"), NodeLifecycle::start)
          .wokenBy(Nodes.TYPE, NodeLifecycle::hasWork),
      new Builtin("taint-eviction", UserAgents.controllerManager("node-controller"), TaintEviction::start)
          .wokenBy(Nodes.TYPE, TaintEviction::evicts),
      new Builtin("podgc", UserAgents.controllerManager("pod-garbage-collector"), PodCollector::start)
          .wokenBy(Pods.TYPE, PodCollector::mayConcern).wokenBy(Nodes.TYPE, PodCollector::isOutOfService)
          .wokenByRemovalOf(Nodes.TYPE),
      new Builtin("persistentvolume-binder", UserAgents.controllerManager("persistent-volume-binder"), Binder::start)
          .wokenBy(Storage.CLAIM).wokenBy(Storage.VOLUME),
      new Builtin("pvc-protection", UserAgents.controllerManager("pvc-protection-controller"), Protection::ofClaims)
          .wokenBy(Storage.CLAIM, Metadata::isBeingDeleted),
      new Builtin("pv-protection", UserAgents.controllerManager("pv-protection-controller"), Protection::ofVolumes)
          .wokenBy(Storage.VOLUME, Metadata::isBeingDeleted),
      new Builtin("endpointslice", UserAgents.controllerManager("endpointslice-controller"), EndpointSlices::start)
          .wokenBy(Backends.SERVICE, Backends::selectsPods),
      new Builtin("endpoint", UserAgents.controllerManager("endpoint-controller"), Endpoints::start)
          .wokenBy(Backends.SERVICE, Backends::selectsPods),
      new Builtin("disruption", UserAgents.controllerManager("disruption-controller"), DisruptionController::start)
          .wokenBy(DisruptionController.TYPE),
      new Builtin("resourcequota", UserAgents.controllerManager("resourcequota-controller"), QuotaController::start)
          .wokenBy(QuotaController.TYPE),
      SERVICE_ACCOUNT,
      new Builtin("serviceaccount-token", UserAgents.controllerManager("tokens-controller"), AccountTokens::start)
          .wokenBy(AccountTokens.SECRET, AccountTokens::asksForOne),
      new Builtin("clusterrole-aggregation", UserAgents.controllerManager("clusterrole-aggregation-controller"),
          RoleAggregation::start).wokenBy(RoleAggregation.TYPE, RoleAggregation::hasWork),
      new Builtin("root-ca-cert-publisher", UserAgents.controllerManager("root-ca-cert-publisher"),
          NamespaceDefaults::publishRootCertificate).wokenBy(NamespaceController.TYPE, NamespaceDefaults::isAdded),
      new Builtin("namespace", UserAgents.controllerManager("namespace-controller"), NamespaceController::start)
          .wokenBy(NamespaceController.TYPE, Metadata::isBeingDeleted));

  Builtin(String name, String userAgent, Consumer<Manager> starter) {
    this(name, userAgent, starter, List.of());
  }

  static Builtin named(String name) {
    return ALL.stream().filter(builtin -> builtin.name().equals(name)).findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no built-in controller \"" + name
            + "\"; there are: " + String.join(", ", BuiltinControllers.names())));
  }

  Manager start(ControllerContext context) {
    Manager manager = new Manager(context, userAgent);
    starter.accept(manager);
    return manager;
  }

  Builtin startedBy(Consumer<Manager> other) {
    return new Builtin(name, userAgent, other, alarms);
  }

  Builtin following(List<PodRule> rules, ContainerRuntime runtime) {
    List<PodRule> copy = List.copyOf(rules);
    return equals(KUBELET) ? startedBy(manager -> Kubelet.start(manager, copy, runtime)) : this;
  }

  /** It has work once any object of {@code type} exists. */
  Builtin wokenBy(ResourceType type) {
    return wokenBy(type, object -> true);
  }

  Builtin wokenBy(ResourceType type, Predicate<JsonObject> test) {
    return wokenBy(new LazyStarts.Alarm(type, test, false));
  }

  private Builtin wokenBy(LazyStarts.Alarm alarm) {
    return new Builtin(name, userAgent, starter, Stream.concat(alarms.stream(), Stream.of(alarm)).toList());
  }

  Builtin wokenByRemovalOf(ResourceType type) {
    return wokenBy(new LazyStarts.Alarm(type, object -> true, true));
  }
}
