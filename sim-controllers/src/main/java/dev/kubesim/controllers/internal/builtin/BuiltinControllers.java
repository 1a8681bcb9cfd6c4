package dev.kubesim.controllers.internal.builtin;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.controllers.ContainerRuntime;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.PodRule;
import dev.kubesim.controllers.internal.gc.GarbageCollector;
import dev.kubesim.controllers.internal.kit.BackloggedConnection;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.namespace.NamespaceController;
import dev.kubesim.controllers.internal.namespace.NamespaceDefaults;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Kubernetes' own controllers, one at a time or all together. */
public final class BuiltinControllers {
  private BuiltinControllers() {}

  public static List<String> names() {
    return Builtin.ALL.stream().map(Builtin::name).toList();
  }

  /**
   * Starts a controller. It keeps nothing outside the cluster, so after a crash another can take over where it stood.
   *
   * @throws IllegalArgumentException if {@code name} is not one of {@link #names}
   */
  public static Cancellable start(String name, ControllerContext context) {
    return start(name, context, List.of());
  }

  /** As {@link #start(String, ControllerContext)}, with rules for how Pods behave. Only the kubelet reads them. */
  public static Cancellable start(String name, ControllerContext context, List<PodRule> podRules) {
    return Builtin.named(name).following(podRules, ContainerRuntime.NONE).start(context);
  }

  /** What {@code ControlPlane.start} does. */
  public static Cancellable startAll(ApiServer server, Function<String, ControllerContext> contextForName,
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
        ControllerContext given = contextForName.apply(builtin.name());
        ControllerContext context = new ControllerContext(given.scheduler(),
            new BackloggedConnection(given.connection(), server.eventBacklog()), given.choices(), given.observer());
        lazyStarts.add(chosen.alarms(), () -> running.add(chosen.start(context)));
      }
    }
    return () -> running.forEach(Cancellable::cancel);
  }
}
