package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Shrinking drops the steps that a built-in check's failure does not need. Once the bug is fixed, such a plan runs on
 * to checks of the scenario's that count on those steps, and breaks them through no fault of the operator.
 */
public final class DroppedSteps {
  private DroppedSteps() {}

  /** Whether this verdict would be as true with every step taken. */
  public static boolean cannotExplain(Verdict verdict) {
    return switch (verdict) {
      case Verdict.Held _ -> true;
      case Verdict.Inconclusive _ -> false;
      case Verdict.Violated(var failure) -> Stream.of(BuiltinCheck.values())
          .anyMatch(check -> check != BuiltinCheck.PERMISSIONS && check.label().equals(failure.check()));
    };
  }

  /** The plan with every step that its scenario counts on. Each fault still follows the step that it did. */
  public static Plan restored(Scenario scenario, Plan plan) {
    List<PlannedStep> drawn = FaultPlanner.plan(scenario, plan.seed()).plannedSteps();
    List<PlannedStep> plannedSteps = new ArrayList<>();
    List<Integer> stepsTaken = new ArrayList<>(List.of(0));
    for (int step = 0; step < scenario.steps().size(); step++) {
      List<PlannedStep> kept = of(step, plan.plannedSteps());
      int before = plannedSteps.size();
      plannedSteps.addAll(kept.size() >= fewest(scenario.steps().get(step)) ? kept : of(step, drawn));
      for (int i = 1; i <= kept.size(); i++) {
        stepsTaken.add(before + i);
      }
    }
    return new Plan(plan.seed(), plannedSteps, plan.faults().stream().map(fault -> fault.at(new Fault.Trigger(
        stepsTaken.get(fault.trigger().afterSteps()), fault.trigger().ordinal(), fault.trigger().delay()))).toList());
  }

  private static List<PlannedStep> of(int step, List<PlannedStep> plannedSteps) {
    return plannedSteps.stream().filter(plannedStep -> plannedStep.step() == step).toList();
  }

  private static int fewest(Step step) {
    return step instanceof Step.Generate generate
        ? generate.count().map(range -> range.from()).orElse(generate.steps().size())
        : 1;
  }
}
