package dev.kubesim.engine.internal.world;

import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.Origin;
import java.util.Optional;

/** How one run ended, before it has been confirmed and explained. */
public sealed interface Outcome {
  /** Every check held. */
  record Held() implements Outcome {}

  /**
   * A check broke.
   *
   * @param atTheEnd whether it was judged once the run had had its time, and not at a write
   */
  record Broken(String check, String expected, String found, String details, boolean atTheEnd, Witness witness,
      Optional<Failure.Hint> hint) implements Outcome {
    /** With the cause that the check has proved, and what usually cures it. */
    public Broken because(String cause, String fix) {
      return new Broken(check, expected, found, details, atTheEnd, witness, Optional.of(new Failure.Hint(cause, fix)));
    }

    public Broken withDetails(String lines) {
      return new Broken(check, expected, found, lines, atTheEnd, witness, hint);
    }
  }

  /** The run proves nothing. */
  record Unknown(String reason, String details) implements Outcome {}

  /** The cluster refused a step. Whether that is the scenario's fault depends on whether it happens with no faults. */
  record Refused(Origin origin, String problem) implements Outcome {}
}
