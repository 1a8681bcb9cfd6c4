package dev.kubesim.controllers;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.runtime.Cancellable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Makes a cluster of an API server. */
public final class ControlPlane {
  private ControlPlane() {}

  /**
   * Creates the Nodes {@code node-1} to {@code node-3} and the default ServiceAccounts unless they exist, and
   * starts the built-in controllers.
   * Each makes its first request only once the cluster holds an object that concerns it. Their Events go
   * straight to the server, and not through their connections, until something watches Events.
   *
   * @param contextForName asked once for each controller that is started, always in the same order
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
    return BuiltinControllers.startAll(server, contextForName, except, podRules, runtime);
  }
}
