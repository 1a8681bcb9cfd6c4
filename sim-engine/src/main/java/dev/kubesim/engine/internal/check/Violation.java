package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.List;
import java.util.Optional;

/** Words the violation of a built-in check. */
public final class Violation {
  private Violation() {}

  /** One that the run has shown as it went, and that would stand without the steps that follow. */
  public static Outcome.Broken of(BuiltinCheck check, String expected, String found, Witness witness) {
    return new Outcome.Broken(check.label(), expected, found, "", false, witness, Optional.empty());
  }

  /** One that shows only once the run has had its time, so that shrinking must keep every step. */
  public static Outcome.Broken atTheEnd(BuiltinCheck check, String expected, String found, Witness witness) {
    return new Outcome.Broken(check.label(), expected, found, "", true, witness, Optional.empty());
  }

  /** As {@link #atTheEnd(BuiltinCheck, String, String, Witness)}, for a write that never came. */
  public static Outcome.Broken atTheEnd(BuiltinCheck check, String expected, String found, Compared... compared) {
    return atTheEnd(check, expected, found, Witness.missing(List.of(compared)));
  }
}
