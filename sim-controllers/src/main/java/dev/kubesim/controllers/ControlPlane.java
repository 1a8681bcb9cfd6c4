package dev.kubesim.controllers;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.controllers.internal.gc.GarbageCollector;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.runtime.Cancellable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Makes a cluster of an API server. */
public final class ControlPlane {
  private ControlPlane() {}

  /**
   * Creates the Nodes {@code node-1} to {@code node-3} unless they exist, and starts the built-in controllers.
   *
   * @param contextForName asked once for each controller that is started, in the order of
   *     {@link BuiltinControllers#names}
   * @param except the controllers to leave out
   * @throws IllegalArgumentException if {@code except} names no built-in controller
   */
  public static Cancellable start(ApiServer server, Function<String, ControllerContext> contextForName,
      Set<String> except) {
    List<Builtin> skipped = except.stream().sorted().map(Builtin::named).toList();
    Nodes.register(server);
    List<Cancellable> running = new ArrayList<>();
    for (Builtin builtin : Builtin.ALL) {
      if (!skipped.contains(builtin)) {
        Builtin chosen = builtin.equals(Builtin.GARBAGE_COLLECTOR)
            ? builtin.startedBy(manager -> GarbageCollector.start(manager, server))
            : builtin;
        running.add(chosen.start(contextForName.apply(builtin.name())));
      }
    }
    return () -> running.forEach(Cancellable::cancel);
  }
}
