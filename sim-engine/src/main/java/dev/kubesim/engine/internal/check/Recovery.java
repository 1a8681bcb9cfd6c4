package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.List;
import java.util.function.Consumer;

/** One way in which a user's controller can fail for good. All of them are judged as the check {@code recovers}. */
public interface Recovery extends Consumer<Trace.Entry>, SettledCheck {
  /** At the end of a run, whatever its outcome: notes which controllers have worked, and which have only failed. */
  void noteMisses();

  static List<Recovery> all(World world, Inventory inventory, ScenarioChecks conditions, List<Replica> replicas) {
    ExpectedFailures expected = new ExpectedFailures(world);
    return List.of(new CrashLoops(world), new FailedReconciles(world, inventory, conditions, expected),
        new RefusedWrites(world, expected), new CaughtExceptions(world, inventory, replicas, expected));
  }

  /** A controller that keeps failing often breaks another check first, and is then the likeliest reason. */
  static Outcome.Broken explain(Outcome.Broken first, List<Outcome.Broken> all) {
    for (Outcome.Broken other : all) {
      if (!other.equals(first) && other.check().equals(BuiltinCheck.RECOVERS.label()) && first.details().isEmpty()) {
        return new Outcome.Broken(first.check(), first.expected(), first.found(),
            "also      " + other.hint().orElseThrow().likelyCause() + "\n" + other.details(), first.atTheEnd(),
            first.focus(),
            first.hint());
      }
    }
    return first;
  }

  static Miss neverWorked(String who, String because, String details) {
    return new Miss(Miss.Weight.CONTROLLER_NEVER_WORKED, who + " never worked: " + because, details);
  }
}
