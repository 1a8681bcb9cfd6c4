package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.result.Observations;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Sighting;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.result.Verdict;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/** What a worker says while it runs a {@link Batch}. */
public sealed interface WorkerReply extends Serializable {
  /** A run is about to begin, in case the worker does not live to say more. */
  record Began(long seed) implements WorkerReply {}

  /**
   * One run has been made.
   *
   * @param group the same for failures that are alike
   * @param aimed whether its plan was bred from an earlier run
   * @param behaviours fingerprints of what the controllers did
   * @param secrets values that it made Secrets of, and that stand elsewhere in the scenario. They are never saved
   */
  record Ran(RunResult result, String group, boolean aimed, List<Integer> behaviours,
      Set<String> secrets) implements WorkerReply {
    static Ran inconclusive(long seed, String reason, String details) {
      return new Ran(new RunResult(seed, new Verdict.Inconclusive(reason, details), "", Observations.NONE), "", false,
          List.of(), Set.of());
    }

    public Ran with(Verdict other) {
      return with(new RunResult(result.seed(), other, result.traceDigest(), result.coverage()));
    }

    public Ran with(RunResult other) {
      return new Ran(other, group, aimed, behaviours, secrets);
    }

    boolean held() {
      return result.verdict() instanceof Verdict.Held;
    }
  }

  /**
   * The run under way has failed, and is being shrunk.
   *
   * @param secrets as those of {@link Ran}, for the batch's runs so far
   */
  record Confirmed(Sighting failure, Set<String> secrets) implements WorkerReply {}

  /** The answer to a {@link Batch.Look}. */
  record Seen(Snapshot snapshot) implements WorkerReply {}

  /** The batch is over. A worker that is stuck says so, and ends itself. */
  record Done(boolean lastWords) implements WorkerReply {}

  /** The scenario is at fault, and the batch is over. */
  record BadScenario(String file, int line, String problem) implements WorkerReply {}
}
