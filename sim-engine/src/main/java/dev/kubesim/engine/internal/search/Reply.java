package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.result.RunResult;
import java.io.Serializable;
import java.util.List;

/** A worker's answer to a {@link Batch}. */
sealed interface Reply extends Serializable {
  /**
   * One result for each run made.
   *
   * @param lastWords whether the worker is stuck, and ends itself now
   */
  record Results(List<RunResult> results, boolean lastWords) implements Reply {}

  /** The scenario is at fault. */
  record BadScenario(String file, int line, String problem) implements Reply {}
}
