package dev.kubesim.engine.internal.process;

import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.engine.scenario.Controller;
import java.lang.reflect.Constructor;

/** A scenario's controller, with its code found and checked. */
public interface Program {
  Controller controller();

  /** One of kubesim's own controllers. */
  record Builtin(Controller controller, String name) implements Program {}

  /** A controller on the kit. */
  record Kit(Controller controller, Constructor<? extends ControllerDefinition> definition) implements Program {}
}
