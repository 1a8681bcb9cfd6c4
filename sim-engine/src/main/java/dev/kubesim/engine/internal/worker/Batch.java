package dev.kubesim.engine.internal.worker;

import dev.kubesim.engine.internal.search.Explorer;
import dev.kubesim.engine.plan.Plan;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;

/** What a worker is asked to run. */
public sealed interface Batch extends Serializable {
  Job job();

  /** These seeds in order, stopping after the first that does not hold. */
  record Seeds(Job job, List<Long> seeds) implements Batch {}

  /** A plan that has been drawn already. */
  record OnePlan(Job job, Plan plan) implements Batch {}

  /** A failure's plan; and unless that fails, up to {@code around} plans near it, until one does. */
  record Saved(Job job, Plan plan, int around) implements Batch {}

  /** One run of a plan, as far as an event; or to its end, if that is 0. */
  record Look(Job job, Plan plan, int event) implements Batch {}

  /**
   * One block of an exploration, counted from 0.
   *
   * @param exploration the same for the blocks of one
   * @param accepted the names of findings that change no verdict
   * @param deadline no run but the exploration's first begins after it
   */
  record Trials(Job job, int exploration, long searchSeed, List<String> accepted, int block, int runs, Instant deadline)
      implements
        Batch {}

  /**
   * Consecutive runs of a search.
   *
   * @param first counted from 0
   * @param mostFailures it stops after this many
   * @param deadline no run but the search's first begins after it, and shrinking stops there
   */
  record Block(Job job, long searchSeed, boolean aimed, long first, int runs, int mostFailures, Instant deadline)
      implements
        Batch {
    public static final int SIZE = Explorer.RUNS_PER_BLOCK;
  }
}
