package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;

/**
 * A check, built in or the scenario's own. It says what it needs to see, is shown the run, and answers with a
 * {@link Judgement}. It has no clock to set and no way to end the run; what follows from an answer is up to the run.
 *
 * <p>A check overrides the moments that it cares about. They are listed in the order in which they come.
 */
public interface Checker {
  Scope scope();

  /**
   * Each event as it happens, but for replies, which only repeat what was served. The {@link Views} have taken it in
   * already.
   */
  default Judgement observe(Trace.Entry entry) {
    return Judgement.HOLDS;
  }

  /** The manifests of set-up have been applied. */
  default Judgement whenSetUp() {
    return Judgement.HOLDS;
  }

  /** The last step has been taken, and the last fault has worn off. */
  default Judgement whenHealed() {
    return Judgement.HOLDS;
  }

  /** Waiting has done all that it can, for a step or after the last. What keeps a controller from working is final. */
  default Judgement whenStuck() {
    return Judgement.HOLDS;
  }

  /** A wait for the cluster to settle has run out, and it is still changing. */
  default Judgement whenRestless() {
    return Judgement.HOLDS;
  }

  /** The healed cluster has settled. This is asked again after each further quiet, while any check is undecided. */
  default Judgement whenSettled() {
    return Judgement.HOLDS;
  }

  /** The healed cluster has had all its time, and has not settled with every check holding. */
  default Judgement atLimit() {
    return Judgement.HOLDS;
  }

  /** The cluster has settled and no check is undecided. This is the last word. */
  default Judgement atEnd() {
    return Judgement.HOLDS;
  }

  /** The run is over, however it ended. Only notes can be added. */
  default void afterRun(Outcome outcome) {}
}
