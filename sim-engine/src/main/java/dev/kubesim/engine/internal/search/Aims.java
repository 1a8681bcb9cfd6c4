package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.FaultDefinition;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.plan.Planner;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** From the openings of a run with no faults, the plans that each strike at exactly one of them. */
public final class Aims {
  private static final int MOST = 2000;
  private static final Duration STEP_GAP = Duration.ofSeconds(2);

  private Aims() {}

  /** A plan with no faults, whose steps are far enough apart for most reconciles to finish. */
  public static Plan baseline(Scenario scenario, long seed) {
    return new Plan(seed, Planner.plannedSteps(scenario, seed).stream()
        .map(plannedStep -> plannedStep.gap().longest().isZero()
            ? plannedStep
            : new PlannedStep(plannedStep.step(), plannedStep.draws(), new Gap(STEP_GAP, 0)))
        .toList(), List.of());
  }

  /** The sorts of aim take turns, so that a short search tries some of each. */
  public static List<Plan> of(Scenario scenario, Plan baseline, List<InjectionPoint> injectionPoints) {
    List<List<Plan>> sorts = new ArrayList<>(List.of(stepsAheadOfWrites(baseline, injectionPoints)));
    for (FaultKind kind : scenario.faults().kinds()) {
      sorts.add(
          strikes(FaultDefinitions.of(kind), baseline, injectionPoints).stream()
              .map(fault -> baseline.withFaults(List.of(fault))).toList());
    }
    Choices choices = Choices.of(baseline.seed()).stream("aims");
    List<List<Plan>> left = sorts.stream().filter(sort -> !sort.isEmpty()).<List<Plan>>map(ArrayList::new)
        .collect(Collectors.toCollection(ArrayList::new));
    List<Plan> aims = new ArrayList<>();
    while (!left.isEmpty() && aims.size() < MOST) {
      left.forEach(sort -> aims.add(sort.remove(choices.below(sort.size()))));
      left.removeIf(List::isEmpty);
    }
    return aims;
  }

  private static List<Plan> stepsAheadOfWrites(Plan baseline, List<InjectionPoint> injectionPoints) {
    List<Plan> plans = new ArrayList<>();
    Map<Integer, Integer> requests = new HashMap<>();
    for (InjectionPoint injectionPoint : injectionPoints) {
      int next = injectionPoint.afterSteps();
      if (injectionPoint.isRequest() && next < baseline.plannedSteps().size()) {
        int ordinal = requests.merge(next, 1, Integer::sum);
        PlannedStep plannedStep = baseline.plannedSteps().get(next);
        if (injectionPoint.isWrite() && !plannedStep.gap().longest().isZero()) {
          plans.add(baseline.withStep(next,
              new PlannedStep(plannedStep.step(), plannedStep.draws(), new Gap(STEP_GAP, ordinal))));
        }
      }
    }
    return plans;
  }

  private static List<Fault> strikes(FaultDefinition definition, Plan baseline, List<InjectionPoint> injectionPoints) {
    List<Fault> faults = new ArrayList<>();
    Map<Integer, Integer> counts = new HashMap<>();
    for (InjectionPoint injectionPoint : injectionPoints) {
      if (definition.strikesAt(injectionPoint)) {
        Fault.Trigger trigger =
            new Fault.Trigger(injectionPoint.afterSteps(), counts.merge(injectionPoint.afterSteps(), 1, Integer::sum),
                Duration.ZERO);
        if (injectionPoint.sort() != InjectionPoint.Sort.READ) {
          definition.aimedAt(trigger).ifPresent(faults::add);
        }
      }
    }
    for (int step = 1; step <= baseline.plannedSteps().size(); step++) {
      if (!baseline.plannedSteps().get(step - 1).gap().longest().isZero()) {
        definition.aimedAtStep(step).ifPresent(faults::add);
      }
    }
    return faults;
  }
}
