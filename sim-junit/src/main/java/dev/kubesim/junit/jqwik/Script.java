package dev.kubesim.junit.jqwik;

import dev.kubesim.engine.scenario.Step;
import java.util.List;
import java.util.stream.Stream;

/**
 * The state of an action chain: the steps so far, and your own model of what they should have led to.
 *
 * @param <M> the model, which should be immutable
 */
public record Script<M>(M model, List<Step> steps) {
  public Script {
    steps = List.copyOf(steps);
  }

  /** A script with this model and no steps. */
  public static <M> Script<M> of(M model) {
    return new Script<>(model, List.of());
  }

  /** A copy with one more step, and the same model. */
  public Script<M> then(Step step) {
    return then(step, model);
  }

  /** A copy with one more step, and the model as that step leaves it. */
  public Script<M> then(Step step, M changed) {
    return new Script<>(changed, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }
}
