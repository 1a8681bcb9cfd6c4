package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.Controller;
import java.util.stream.Stream;

/** Something that a check needs to see, and that not every scenario has. */
public enum Sight {
  /** A controller under test that is not one of kubesim's own. */
  USERS_CONTROLLER,
  /** A controller under test that may be doing the work of a workload's built-in controller. */
  WORKLOAD_CONTROLLER;

  public boolean isIn(WorldView world) {
    return switch (this) {
      case USERS_CONTROLLER ->
        world.scenario().controllers().stream().anyMatch(it -> !(it.program() instanceof Controller.Builtin));
      case WORKLOAD_CONTROLLER ->
        Stream.of(WorkloadKind.values()).anyMatch(kind -> !world.actors().runsItsOwn(kind.controller()));
    };
  }
}
