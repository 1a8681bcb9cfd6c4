package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Move;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.Planner;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Plans around a saved one. A change to the operator or to kubesim reorders threads and shifts the counts that faults
 * and steps go by, so the saved plan may miss a bug that is still there.
 */
final class Neighbours {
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

  Neighbours(Scenario scenario, Plan saved) {
    this.scenario = scenario;
    this.saved = saved;
  }

  /** Counted from 0. Later ones stray further. */
  Plan plan(int number) {
    long seed = Planner.seedOfRun(saved.seed(), number);
    Choices choices = Choices.of(seed).stream("neighbour");
    int reach = 1 + number / RUNS_PER_WIDENING;
    Change change =
        number >= CLOSE_RUNS && number % 2 == 0 ? Change.EVERYTHING : Change.values()[number % Change.values().length];
    return switch (change) {
      case NOTHING -> new Plan(seed, saved.moves(), saved.faults());
      case COUNTS -> new Plan(seed, saved.moves().stream().map(move -> shifted(move, reach, choices)).toList(),
          saved.faults().stream().map(fault -> shifted(fault, reach, choices)).toList());
      case WIDER_FAULTS -> saved.faults().isEmpty()
          ? Planner.withoutFaults(scenario, saved.moves(), seed)
          : new Plan(seed, saved.moves(), saved.faults().stream().flatMap(fault -> widened(fault, choices).stream())
              .distinct().toList());
      case FAULTS -> new Plan(seed,
          saved.faults().isEmpty() || choices.chance(0.5)
              ? Planner.withoutFaults(scenario, saved.moves(), seed).moves()
              : saved.moves(),
          saved.faults().stream().map(fault -> Planner.fault(fault.kind(), fault.trigger().afterSteps(), choices))
              .toList());
      case EVERYTHING -> Planner.plan(scenario, seed);
    };
  }

  private static Move shifted(Move move, int reach, Choices choices) {
    Gap gap = move.gap();
    return choices.chance(0.5)
        ? move
        : new Move(move.step(), move.draws(),
            new Gap(scaled(gap.longest(), choices), shifted(gap.beforeRequest(), reach, choices)));
  }

  private static Fault shifted(Fault fault, int reach, Choices choices) {
    Fault.Trigger trigger = fault.trigger();
    return fault.at(new Fault.Trigger(trigger.afterSteps(), shifted(trigger.ordinal(), reach, choices),
        scaled(trigger.delay(), choices)));
  }

  /** 0 means that no count is used. */
  private static int shifted(int count, int reach, Choices choices) {
    return count == 0 ? 0 : Math.clamp((long) count + choices.below(2 * reach + 1) - reach, 1, Integer.MAX_VALUE);
  }

  private static Duration scaled(Duration duration, Choices choices) {
    return duration.toNanos() < 2 ? duration : choices.acrossScales(duration.dividedBy(2), duration.multipliedBy(2));
  }

  /** Only delays and conflicts come in numbers in an ordinary plan, and so only they are multiplied. */
  private static List<Fault> widened(Fault fault, Choices choices) {
    if (!(fault instanceof Fault.WatchDelay || fault instanceof Fault.Conflict)) {
      return List.of(shifted(fault, 2, choices));
    }
    List<Fault> faults = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Fault beside = shifted(fault, 2, choices);
      faults.add(fault instanceof Fault.WatchDelay
          ? new Fault.WatchDelay(beside.trigger(), Planner.LONGEST_WATCH_DELAY)
          : beside);
    }
    return faults;
  }
}
