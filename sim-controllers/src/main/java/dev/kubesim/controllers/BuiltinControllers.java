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
    return Builtin.named(name).start(context);
  }
}
