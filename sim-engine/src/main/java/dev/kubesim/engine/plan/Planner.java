package dev.kubesim.engine.plan;

import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Draws a plan from a seed. Each has its own mix and rates of faults, within what a good operator survives. */
public final class Planner {
  /** Well below a lease, so that a late watch alone never costs a leader its place. */
  public static final Duration LONGEST_WATCH_DELAY = Duration.ofSeconds(5);

  private static final Duration MILLISECOND = Duration.ofMillis(1);
  private static final double KIND_IS_ON = 0.7;
  private static final int MOST_CRASHES = 3;
  private static final int MOST_FAILOVERS = 2;

  private Planner() {}

  /** The seed of a search's run, counted from 0. */
  public static long seedOfRun(long searchSeed, long run) {
    return Choices.of(searchSeed).stream(run).nextLong() >>> Integer.SIZE;
  }

  public static Plan plan(Scenario scenario, long seed) {
    Choices root = Choices.of(seed).stream("plan");
    Choices gaps = root.stream("gaps");
    List<Fault> faults = new ArrayList<>();
    for (FaultKind kind : scenario.faults().kinds()) {
      Choices choices = root.stream(kind.label());
      if (choices.chance(KIND_IS_ON) || scenario.faults().kinds().size() == 1) {
        int count = count(kind, scenario.steps().size() + 1, choices);
        for (int i = 0; i < count; i++) {
          faults.add(fault(kind, phase(scenario.steps(), choices), choices));
        }
      }
    }
    return new Plan(seed, scenario.steps().stream().map(step -> gap(step, gaps)).toList(), faults);
  }

  private static Gap gap(Step step, Choices choices) {
    if (step instanceof Step.Settle || step instanceof Step.Wait) {
      return new Gap(Duration.ZERO, 0);
    }
    return choices.chance(0.5)
        ? new Gap(choices.acrossScales(Duration.ofMillis(200), Duration.ofSeconds(8)), ordinal(12, choices))
        : new Gap(choices.acrossScales(MILLISECOND, Duration.ofSeconds(8)), 0);
  }

  private static int count(FaultKind kind, int phases, Choices choices) {
    return 1 + choices.below(switch (kind) {
      case WATCH_DELAY -> 3 * phases;
      case CONFLICT -> 2 * phases;
      case CRASH -> MOST_CRASHES;
      case FAILOVER -> MOST_FAILOVERS;
    });
  }

  /** How many steps come before a fault. Waiting sets nothing going, so it has no faults of its own. */
  private static int phase(List<Step> steps, Choices choices) {
    List<Integer> phases = new ArrayList<>(List.of(0));
    for (int i = 0; i < steps.size(); i++) {
      if (!(steps.get(i) instanceof Step.Settle)) {
        phases.add(i + 1);
      }
    }
    return choices.oneOf(phases);
  }

  private static Fault fault(FaultKind kind, int phase, Choices choices) {
    return switch (kind) {
      case WATCH_DELAY -> new Fault.WatchDelay(new Fault.Trigger(phase, ordinal(40, choices), Duration.ZERO),
          choices.acrossScales(Duration.ofMillis(20), LONGEST_WATCH_DELAY));
      case CONFLICT -> new Fault.Conflict(new Fault.Trigger(phase, ordinal(8, choices), Duration.ZERO));
      case CRASH -> new Fault.Crash(atRequestOrTime(phase, choices), choices.oneOf(List.of(Fault.Moment.values())),
          choices.below(1000), choices.acrossScales(Duration.ofMillis(100), Duration.ofSeconds(10)));
      case FAILOVER -> new Fault.Failover(atRequestOrTime(phase, choices),
          choices.oneOf(List.of(Fault.Moment.values())), choices.chance(0.5),
          choices.between(Duration.ofSeconds(1), Duration.ofSeconds(10)));
    };
  }

  private static Fault.Trigger atRequestOrTime(int phase, Choices choices) {
    return choices.chance(0.7)
        ? new Fault.Trigger(phase, ordinal(24, choices), Duration.ZERO)
        : new Fault.Trigger(phase, 0, choices.acrossScales(MILLISECOND, Duration.ofSeconds(10)));
  }

  /** From 1 to {@code most}, favouring the early ones, which every run reaches. */
  private static int ordinal(int most, Choices choices) {
    return (int) StrictMath.pow(most + 1.0, choices.fraction());
  }
}
