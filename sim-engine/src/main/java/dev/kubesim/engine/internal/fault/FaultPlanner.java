package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.List;

/** Draws a plan from a seed. Each has its own mix and rates of faults, within what a good operator survives. */
public final class FaultPlanner {
  private static final double KIND_IS_ON = 0.7;
  private static final double DISRUPTIONS_AT_ONCE = 3;

  private FaultPlanner() {}

  public static Plan plan(Scenario scenario, long seed) {
    List<PlannedStep> steps = Planner.plannedSteps(scenario, seed);
    List<Integer> phases = Planner.phases(scenario, steps);
    Choices root = Choices.of(seed).stream("plan");
    List<Fault> faults = new ArrayList<>();
    for (FaultKind kind : scenario.faults().kinds()) {
      FaultDefinition definition = FaultDefinitions.of(kind);
      Choices choices = root.stream(kind.label());
      if (choices.chance(chanceOf(kind, definition, scenario)) || scenario.faults().kinds().size() == 1) {
        int count = 1 + choices.below(definition.frequency().mostIn(steps.size()));
        for (int i = 0; i < count; i++) {
          faults.add(definition.draw(choices.oneOf(phases), choices));
        }
      }
    }
    return new Plan(seed, steps, faults);
  }

  /** With many kinds allowed, each run takes a few, so that none drowns out the rest. */
  private static double chanceOf(FaultKind kind, FaultDefinition definition, Scenario scenario) {
    if (definition instanceof CallFault) {
      return scenario.fakes().isEmpty() && scenario.services().isEmpty() ? 0 : KIND_IS_ON / 2;
    }
    if (kind.mix() == FaultKind.Mix.DEFAULT) {
      return KIND_IS_ON;
    }
    long others = scenario.faults().kinds().stream().filter(it -> it.mix() != FaultKind.Mix.DEFAULT).count();
    return Math.min(KIND_IS_ON, DISRUPTIONS_AT_ONCE / (double) others);
  }
}
