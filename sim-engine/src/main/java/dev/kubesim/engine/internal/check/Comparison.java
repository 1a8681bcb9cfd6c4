package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import java.util.List;
import java.util.Optional;

/**
 * A check that judges a run which has held by comparing its end state with those of runs with no faults. A difference
 * is tried against larger baselines. If it stands, the run is made again, with until the limit to put it right.
 */
public interface Comparison {
  /** Whether this run could differ in a way that matters. If no comparison says so, no baseline is made. */
  boolean appliesTo(EndState state);

  List<Outcome.Broken> differences(EndState state, Baseline baseline);

  /** The words to advise with, if a difference is not certain enough to be a violation. */
  default Optional<String> asAdvice(Outcome.Broken difference) {
    return Optional.empty();
  }

  /** The run has been compared with a baseline: notes which checks that could have broken. */
  void noteJudged(EndState state, Notes notes);
}
