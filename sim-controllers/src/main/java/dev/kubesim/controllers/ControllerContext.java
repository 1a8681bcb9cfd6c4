package dev.kubesim.controllers;

import dev.kubesim.apiserver.Connection;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;

/**
 * All that a controller can reach. Whoever supplies it can crash the controller by no longer calling back through the
 * scheduler and the connection.
 */
public record ControllerContext(Scheduler scheduler, Connection connection, Choices choices,
    ControllerObserver observer) {

  /** A context that nobody observes. */
  public ControllerContext(Scheduler scheduler, Connection connection, Choices choices) {
    this(scheduler, connection, choices, ControllerObserver.NONE);
  }
}
