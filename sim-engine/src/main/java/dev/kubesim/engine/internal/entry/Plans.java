package dev.kubesim.engine.internal.entry;

import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;

/** Draws plans and faults as a search does. */
public final class Plans {
  private Plans() {}

  /** The plan that a seed gives. */
  public static Plan draw(Scenario scenario, long seed) {
    return FaultPlanner.plan(scenario, seed);
  }

  /** One fault that follows this many steps. */
  public static Fault fault(FaultKind kind, int afterSteps, long seed) {
    return FaultDefinitions.of(kind).draw(afterSteps, Choices.of(seed));
  }
}
