package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.check.EndState;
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
 */
record Manner(boolean findsCallSites, int offset, boolean calm, Ending ending,
    Optional<Function<EndState, Optional<Outcome.Broken>>> comparison, int lastEvent) {
  static final Manner USUAL = new Manner(false, 0, false, Ending.USUAL, Optional.empty(), 0);

  enum Ending {
    USUAL, LONG_WAIT, EXTRA_RECONCILE
  }

  /** A run with no checks of its own, to compare others with. */
  static Manner reference(int offset, boolean calm, Ending ending) {
    return new Manner(false, offset, calm, ending, Optional.empty(), 0);
  }

  Manner findingCallSites() {
    return new Manner(true, offset, calm, ending, comparison, lastEvent);
  }

  Manner comparing(Function<EndState, Optional<Outcome.Broken>> other) {
    return new Manner(findsCallSites, offset, calm, ending, Optional.of(other), lastEvent);
  }

  Manner stoppingAt(int event) {
    return new Manner(findsCallSites, offset, calm, ending, comparison, event);
  }

  /** Whether the run is made only to compare others with. */
  boolean isReference() {
    return calm || offset > 0;
  }
}
