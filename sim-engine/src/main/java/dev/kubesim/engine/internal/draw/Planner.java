package dev.kubesim.engine.internal.draw;

import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Draws the steps of a plan from a seed: their values, and the gaps between them. */
public final class Planner {
  private static final Duration MILLISECOND = Duration.ofMillis(1);
  private static final Gap NO_GAP = new Gap(Duration.ZERO, 0);

  private Planner() {}

  /** The seed of a search's run, counted from 0. */
  public static long seedOfRun(long searchSeed, long run) {
    return Choices.of(searchSeed).stream(run).nextLong() >>> Integer.SIZE;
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

  public static List<PlannedStep> plannedSteps(Scenario scenario, long seed) {
    Choices root = Choices.of(seed).stream("plan");
    Choices gaps = root.stream("gaps");
    Choices values = root.stream("generate");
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

  /** The numbers of steps that a fault may follow. */
  public static List<Integer> phases(Scenario scenario, List<PlannedStep> steps) {
    List<Integer> phases = new ArrayList<>(List.of(0));
    for (int i = 0; i < steps.size(); i++) {
      if (!setsNothingGoing(steps.get(i).in(scenario))) {
        phases.add(i + 1);
      }
    }
    return phases;
  }

  /** From 1 to {@code most}, favouring the early ones, which every run reaches. */
  public static int ordinal(int most, Choices choices) {
    return (int) StrictMath.pow(most + 1.0, choices.fraction());
  }
}
