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
  private static final Gap NO_GAP = new Gap(Duration.ZERO, 0);
  private static final double KIND_IS_ON = 0.7;
  private static final double DISRUPTIONS_AT_ONCE = 3;
  private static final int MOST_DISRUPTIONS = 2;
  private static final int MOST_CRASHES = 3;
  private static final int MOST_FAILOVERS = 2;

  private Planner() {}

  /** The seed of a search's run, counted from 0. */
  public static long seedOfRun(long searchSeed, long run) {
    return Choices.of(searchSeed).stream(run).nextLong() >>> Integer.SIZE;
  }

  public static Plan plan(Scenario scenario, long seed) {
    Choices root = Choices.of(seed).stream("plan");
    List<PlannedStep> plannedSteps = plannedSteps(scenario, root.stream("gaps"), root.stream("generate"));
    List<Step> steps = plannedSteps.stream().map(plannedStep -> plannedStep.in(scenario)).toList();
    List<Fault> faults = new ArrayList<>();
    for (FaultKind kind : scenario.faults().kinds()) {
      Choices choices = root.stream(kind.label());
      if (choices.chance(chanceOf(kind, scenario)) || scenario.faults().kinds().size() == 1) {
        int count = count(kind, steps.size() + 1, choices);
        for (int i = 0; i < count; i++) {
          faults.add(fault(kind, phase(steps, choices), choices));
        }
      }
    }
    return new Plan(seed, plannedSteps, faults);
  }

  /** The same steps, with gaps that are drawn anew. */
  public static Plan withoutFaults(Scenario scenario, List<PlannedStep> plannedSteps, long seed) {
    Choices gaps = Choices.of(seed).stream("plan").stream("gaps");
    return new Plan(seed, plannedSteps.stream().map(plannedStep -> spaced(plannedStep, scenario, gaps)).toList(),
        List.of());
  }

  private static PlannedStep spaced(PlannedStep plannedStep, Scenario scenario, Choices gaps) {
    Step step = plannedStep.in(scenario);
    return new PlannedStep(plannedStep.step(), plannedStep.draws(),
        setsNothingGoing(step) || step instanceof Step.Wait ? NO_GAP : gap(gaps));
  }

  /** With many kinds allowed, each run takes a few, so that none drowns out the rest. */
  private static double chanceOf(FaultKind kind, Scenario scenario) {
    if (kind.strikesFakes()) {
      return scenario.fakes().isEmpty() && scenario.services().isEmpty() ? 0 : KIND_IS_ON / 2;
    }
    long others = scenario.faults().kinds().stream().filter(it -> it.mix() != FaultKind.Mix.DEFAULT).count();
    return kind.mix() == FaultKind.Mix.DEFAULT
        ? KIND_IS_ON
        : Math.min(KIND_IS_ON, DISRUPTIONS_AT_ONCE / (double) others);
  }

  private static List<PlannedStep> plannedSteps(Scenario scenario, Choices gaps, Choices values) {
    List<PlannedStep> plannedSteps = new ArrayList<>();
    for (int index = 0; index < scenario.steps().size(); index++) {
      for (List<Integer> draws : scenario.steps().get(index) instanceof Step.Generate generate
          ? draws(generate, values.stream(index))
          : List.of(List.<Integer>of())) {
        plannedSteps.add(spaced(new PlannedStep(index, draws, NO_GAP), scenario, gaps));
      }
    }
    return plannedSteps;
  }

  private static List<List<Integer>> draws(Step.Generate generate, Choices choices) {
    int templates = generate.steps().size();
    int count = generate.count().map(range -> range.from() + choices.below(range.size())).orElse(templates);
    List<List<Integer>> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<Integer> draws = new ArrayList<>(List.of(generate.count().isPresent() ? choices.below(templates) : i));
      PlannedStep.valuesOf(generate, draws.getFirst()).forEach(values -> draws.add(choices.below(values.size())));
      all.add(draws);
    }
    return all;
  }

  /** Such a step follows the one before at once, and has no faults of its own. */
  private static boolean setsNothingGoing(Step step) {
    return step instanceof Step.Settle || step instanceof Step.Expect || step instanceof Step.Enable
        || step instanceof Step.Disable || step instanceof Step.Direction;
  }

  private static Gap gap(Choices choices) {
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
      default -> MOST_DISRUPTIONS;
    });
  }

  /** How many steps come before a fault. */
  private static int phase(List<Step> steps, Choices choices) {
    List<Integer> phases = new ArrayList<>(List.of(0));
    for (int i = 0; i < steps.size(); i++) {
      if (!setsNothingGoing(steps.get(i))) {
        phases.add(i + 1);
      }
    }
    return choices.oneOf(phases);
  }

  /** Draws one fault that follows {@code phase} steps. */
  public static Fault fault(FaultKind kind, int phase, Choices choices) {
    return switch (kind) {
      case WATCH_DELAY -> new Fault.WatchDelay(atEvent(phase, 40, choices),
          choices.acrossScales(Duration.ofMillis(20), LONGEST_WATCH_DELAY));
      case CONFLICT -> new Fault.Conflict(atEvent(phase, 8, choices));
      case CRASH -> new Fault.Crash(atRequestOrTime(phase, choices), choices.oneOf(List.of(Fault.Moment.values())),
          choices.below(1000), choices.acrossScales(Duration.ofMillis(100), Duration.ofSeconds(10)));
      case FAILOVER -> new Fault.Failover(atRequestOrTime(phase, choices),
          choices.oneOf(List.of(Fault.Moment.values())), choices.chance(0.5), choices.chance(0.5),
          choices.between(Duration.ofSeconds(1), Duration.ofSeconds(10)));
      default -> Disruptions.draw(kind, phase, choices);
    };
  }

  static Fault.Trigger atEvent(int phase, int latest, Choices choices) {
    return new Fault.Trigger(phase, ordinal(latest, choices), Duration.ZERO);
  }

  static Fault.Trigger atRequestOrTime(int phase, Choices choices) {
    return choices.chance(0.7)
        ? atEvent(phase, 24, choices)
        : new Fault.Trigger(phase, 0, choices.acrossScales(MILLISECOND, Duration.ofSeconds(10)));
  }

  /** From 1 to {@code most}, favouring the early ones, which every run reaches. */
  private static int ordinal(int most, Choices choices) {
    return (int) StrictMath.pow(most + 1.0, choices.fraction());
  }
}
