package dev.kubesim.controllers.kit;

import java.util.List;

/**
 * A controller that is written on the kit. A scenario names such a class, which needs a public constructor with no
 * arguments. Each start of its process makes a new instance, so keep state in instance fields and never in static ones.
 */
@FunctionalInterface
public interface ControllerDefinition {
  /** Sets up informers and controllers, and returns at once. */
  void define(Manager manager, List<String> args);
}
