package dev.kubesim.controllers;

import dev.kubesim.controllers.internal.gc.GarbageCollector;
import dev.kubesim.controllers.internal.kit.Manager;
import dev.kubesim.controllers.internal.kit.UserAgents;
import dev.kubesim.controllers.internal.kubelet.Kubelet;
import dev.kubesim.controllers.internal.namespace.NamespaceController;
import dev.kubesim.controllers.internal.replicaset.ReplicaSetController;
import dev.kubesim.controllers.internal.scheduler.PodScheduler;
import java.util.List;
import java.util.function.Consumer;

/** One built-in controller: its name in a scenario, its name to the server, and how it starts. */
record Builtin(String name, String userAgent, Consumer<Manager> starter) {
  static final Builtin GARBAGE_COLLECTOR = new Builtin("garbagecollector",
      UserAgents.controllerManager("generic-garbage-collector"), GarbageCollector::start);

  static final List<Builtin> ALL = List.of(
      new Builtin("replicaset", UserAgents.controllerManager("replicaset-controller"), ReplicaSetController::start),
      GARBAGE_COLLECTOR,
      new Builtin("scheduler", UserAgents.SCHEDULER, PodScheduler::start),
      new Builtin("kubelet", UserAgents.KUBELET, Kubelet::start),
      new Builtin("namespace", UserAgents.controllerManager("namespace-controller"), NamespaceController::start));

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
    return new Builtin(name, userAgent, other);
  }
}
