package dev.kubesim.engine.plan;

import dev.kubesim.engine.internal.format.Templates;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import dev.kubesim.engine.scenario.Values;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * One step as a run takes it.
 *
 * @param step its index among the scenario's steps
 * @param draws empty unless that is a {@code generate}: then which of its steps, and an index for each value used
 * @param gap what it waits for
 */
public record PlannedStep(int step, List<Integer> draws, Gap gap) implements Serializable {
  public PlannedStep {
    draws = List.copyOf(draws);
  }

  /** The step to take, which is never a {@code generate}. */
  public Step in(Scenario scenario) {
    return scenario.steps().get(step) instanceof Step.Generate generate
        ? Templates.fill(generate.steps().get(draws.getFirst()), generate.values(), draws.subList(1, draws.size()),
            generate.origin())
        : scenario.steps().get(step);
  }

  /** Whether its draws are ones that its step has. */
  public boolean fits(Scenario scenario) {
    if (!(scenario.steps().get(step) instanceof Step.Generate generate)) {
      return draws.isEmpty();
    }
    if (draws.isEmpty() || draws.getFirst() >= generate.steps().size()) {
      return false;
    }
    List<Values> used = valuesOf(generate, draws.getFirst());
    return draws.size() == used.size() + 1
        && IntStream.range(0, used.size()).allMatch(i -> draws.get(i + 1) < used.get(i).size());
  }

  public static List<Values> valuesOf(Step.Generate generate, int template) {
    return Templates.namesIn(generate.steps().get(template), generate.values()).stream()
        .map(name -> Objects.requireNonNull(generate.values().get(name))).toList();
  }
}
