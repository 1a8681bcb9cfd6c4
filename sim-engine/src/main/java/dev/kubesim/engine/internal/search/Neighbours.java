package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.fault.FaultDefinition;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Plans around a saved one. A change to the operator or to kubesim reorders threads and shifts the counts that faults
 * and steps go by, so the saved plan may miss a bug that is still there.
 */
public final class Neighbours {
  /** How a neighbour differs, besides its seed. The sorts take turns. */
  private enum Change {
    /** The bug may have needed only the luck of a schedule. */
    NOTHING,
    /** A few requests or events more or fewer come before the one that matters. */
    COUNTS,
    /** Each fault also strikes the events beside its own, for as long as it may. */
    WIDER_FAULTS,
    /** The same kinds of fault follow the same steps, with all else drawn anew. */
    FAULTS,
    /** Shrinking may have dropped a fault or a step that the bug now needs. */
    EVERYTHING
  }

  private static final int RUNS_PER_WIDENING = 25;
  /** Past these, every other plan is a new one. A rare race is no likelier near the plan that met it. */
  private static final int CLOSE_RUNS = 50;

  private final Scenario scenario;
  private final Plan saved;

  public Neighbours(Scenario scenario, Plan saved) {
    this.scenario = scenario;
    this.saved = saved;
  }

  /** Counted from 0. Later ones stray further. */
  public Plan plan(int number) {
    long seed = Planner.seedOfRun(saved.seed(), number);
    Choices choices = Choices.of(seed).stream("neighbour");
    int searchCoverage = 1 + number / RUNS_PER_WIDENING;
    Change change =
        number >= CLOSE_RUNS && number % 2 == 0 ? Change.EVERYTHING : Change.values()[number % Change.values().length];
    return switch (change) {
      case NOTHING -> new Plan(seed, saved.plannedSteps(), saved.faults());
      case COUNTS -> new Plan(seed,
          saved.plannedSteps().stream().map(plannedStep -> shifted(plannedStep, searchCoverage, choices)).toList(),
          saved.faults().stream().map(fault -> shifted(fault, searchCoverage, choices)).toList());
      case WIDER_FAULTS -> saved.faults().isEmpty()
          ? Planner.withoutFaults(scenario, saved.plannedSteps(), seed)
          : new Plan(seed, saved.plannedSteps(),
              saved.faults().stream().flatMap(fault -> widened(fault, choices).stream())
                  .distinct().toList());
      case FAULTS -> new Plan(seed,
          saved.faults().isEmpty() || choices.chance(0.5)
              ? Planner.withoutFaults(scenario, saved.plannedSteps(), seed).plannedSteps()
              : saved.plannedSteps(),
          saved.faults().stream()
              .map(fault -> FaultDefinitions.of(fault.kind()).draw(fault.trigger().afterSteps(), choices))
              .toList());
      case EVERYTHING -> FaultPlanner.plan(scenario, seed);
    };
  }

  private static PlannedStep shifted(PlannedStep plannedStep, int searchCoverage, Choices choices) {
    Gap gap = plannedStep.gap();
    return choices.chance(0.5)
        ? plannedStep
        : new PlannedStep(plannedStep.step(), plannedStep.draws(),
            new Gap(scaled(gap.longest(), choices), shifted(gap.beforeRequest(), searchCoverage, choices)));
  }

  private static Fault shifted(Fault fault, int searchCoverage, Choices choices) {
    Fault.Trigger trigger = fault.trigger();
    return fault.at(new Fault.Trigger(trigger.afterSteps(), shifted(trigger.ordinal(), searchCoverage, choices),
        scaled(trigger.delay(), choices)));
  }

  /** 0 means that no count is used. */
  private static int shifted(int count, int searchCoverage, Choices choices) {
    return count == 0
        ? 0
        : Math.clamp((long) count + choices.below(2 * searchCoverage + 1) - searchCoverage, 1, Integer.MAX_VALUE);
  }

  private static Duration scaled(Duration duration, Choices choices) {
    return duration.toNanos() < 2 ? duration : choices.acrossScales(duration.dividedBy(2), duration.multipliedBy(2));
  }

  /** Only the kinds that come in numbers in an ordinary plan are multiplied. */
  private static List<Fault> widened(Fault fault, Choices choices) {
    FaultDefinition definition = FaultDefinitions.of(fault.kind());
    if (!definition.frequency().perStep()) {
      return List.of(shifted(fault, 2, choices));
    }
    List<Fault> faults = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Fault beside = shifted(fault, 2, choices);
      faults.add(definition.aimedAt(beside.trigger()).orElse(beside));
    }
    return faults;
  }
}
