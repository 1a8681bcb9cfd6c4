package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.List;

/** What the checkers of {@code recovers} share. Each knows one way in which a user's controller can fail for good. */
public final class Recovery {
  /** Whether a controller ever worked decides if a run proves anything, so it is noted in any case. */
  static final Scope SCOPE = Scope.of(BuiltinCheck.RECOVERS).needing(Sight.USERS_CONTROLLER).notingEvenIfIgnored();

  private Recovery() {}

  /** A controller that keeps failing often breaks another check first, and is then the likeliest reason. */
  public static Outcome.Broken explain(Outcome.Broken first, List<Outcome.Broken> all) {
    for (Outcome.Broken other : all) {
      if (!other.equals(first) && other.check().equals(BuiltinCheck.RECOVERS.label()) && first.details().isEmpty()) {
        return first.withDetails("also      " + other.hint().orElseThrow().likelyCause() + "\n" + other.details());
      }
    }
    return first;
  }

  static Miss neverWorked(String who, String because, String details) {
    return new Miss(Miss.Weight.CONTROLLER_NEVER_WORKED, who + " never worked: " + because, details);
  }
}
