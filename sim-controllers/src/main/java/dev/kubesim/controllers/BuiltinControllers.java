package dev.kubesim.controllers;

import dev.kubesim.runtime.Cancellable;
import java.util.List;

/** Kubernetes' own controllers, one at a time. {@link ControlPlane} starts them all. */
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
}
