package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.check.EndState;
import dev.kubesim.engine.internal.compare.Suspects;
import dev.kubesim.engine.internal.world.Outcome;
import java.util.Optional;
import java.util.function.Function;

/**
 * How a plan is run, beyond what it says itself.
 *
 * @param findsCallSites slow, and changes nothing else
 * @param offset the controllers start after this many revisions, and as many odd stretches of time
 * @param calm whether every step waits to settle
 * @param ending what follows the last step
 * @param comparison a further check of the settled state
 * @param lastEvent the run is stopped at this one, counted from 1; 0 for never
 * @param suspects the steps that compare which showed something when the plan was first run
 */
public record RunOptions(boolean findsCallSites, int offset, boolean calm, Ending ending,
    Optional<Function<EndState, Optional<Outcome.Broken>>> comparison, int lastEvent, Suspects suspects) {
  public static final RunOptions USUAL =
      new RunOptions(false, 0, false, Ending.USUAL, Optional.empty(), 0, Suspects.NONE);

  public enum Ending {
    USUAL, LONG_WAIT, EXTRA_RECONCILE
  }

  /** A run with no checks of its own, to compare others with. */
  public static RunOptions baseline(int offset, boolean calm, Ending ending) {
    return new RunOptions(false, offset, calm, ending, Optional.empty(), 0, Suspects.NONE);
  }

  public RunOptions findingCallSites() {
    return new RunOptions(true, offset, calm, ending, comparison, lastEvent, suspects);
  }

  public RunOptions comparing(Function<EndState, Optional<Outcome.Broken>> other) {
    return new RunOptions(findsCallSites, offset, calm, ending, Optional.of(other), lastEvent, suspects);
  }

  public RunOptions suspecting(Suspects others) {
    return new RunOptions(findsCallSites, offset, calm, ending, comparison, lastEvent, others);
  }

  public RunOptions stoppingAt(int event) {
    return new RunOptions(findsCallSites, offset, calm, ending, comparison, event, suspects);
  }

  /** Whether the run is made only to compare others with. */
  boolean isBaseline() {
    return calm || offset > 0;
  }
}
