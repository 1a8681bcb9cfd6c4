package dev.kubesim.controllers;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.controllers.internal.gc.GarbageCollector;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.namespace.NamespaceController;
import dev.kubesim.controllers.internal.namespace.NamespaceDefaults;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Makes a cluster of an API server. */
public final class ControlPlane {
  private ControlPlane() {}

  /**
   * Creates the Nodes {@code node-1} to {@code node-3} and the default ServiceAccounts unless they exist, and
   * starts the built-in controllers.
   * Each makes its first request only once the cluster holds an object that concerns it.
   *
   * @param contextForName asked once for each controller that is started, in the order of
   *     {@link BuiltinControllers#names}
   * @param except the controllers to leave out
   * @throws IllegalArgumentException if {@code except} names no built-in controller
   */
  public static Cancellable start(ApiServer server, Function<String, ControllerContext> contextForName,
      Set<String> except) {
    return start(server, contextForName, except, List.of());
  }

  /** As {@link #start(ApiServer, Function, Set)}, with rules for how Pods behave. */
  public static Cancellable start(ApiServer server, Function<String, ControllerContext> contextForName,
      Set<String> except, List<PodRule> podRules) {
    return start(server, contextForName, except, podRules, ContainerRuntime.NONE);
  }

  /** As {@link #start(ApiServer, Function, Set, List)}, with a runtime that really runs some containers. */
  public static Cancellable start(ApiServer server, Function<String, ControllerContext> contextForName,
      Set<String> except, List<PodRule> podRules, ContainerRuntime runtime) {
    List<Builtin> skipped = except.stream().sorted().map(Builtin::named).toList();
    // The first Nodes have been healthy for as long as the cluster has existed.
    Nodes.register(server, server.object(NamespaceController.TYPE, new ObjectKey("", "default")).orElseThrow()
        .object("metadata").text("creationTimestamp"));
    if (!skipped.contains(Builtin.SERVICE_ACCOUNT)) {
      NamespaceDefaults.registerAccounts(server);
    }
    server.admitServiceAccounts();
    LazyStarts lazyStarts = new LazyStarts(server);
    List<Cancellable> running = new ArrayList<>(List.of(lazyStarts));
    for (Builtin builtin : Builtin.ALL) {
      if (!skipped.contains(builtin)) {
        Builtin chosen = builtin.equals(Builtin.GARBAGE_COLLECTOR)
            ? builtin.startedBy(manager -> GarbageCollector.start(manager, server))
            : builtin.following(podRules, runtime);
        ControllerContext context = contextForName.apply(builtin.name());
        lazyStarts.add(chosen.alarms(), () -> running.add(chosen.start(context)));
      }
    }
    return () -> running.forEach(Cancellable::cancel);
  }
}
