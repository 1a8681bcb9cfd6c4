package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.plan.Plan;
import java.io.Serializable;
import java.util.List;

/** What a worker is asked to run. */
public sealed interface Batch extends Serializable {
  Job job();

  /** These seeds in order, stopping after the first that does not hold. */
  record Seeds(Job job, List<Long> seeds) implements Batch {}

  /** A plan that has been drawn already. */
  record OnePlan(Job job, Plan plan) implements Batch {}
}
