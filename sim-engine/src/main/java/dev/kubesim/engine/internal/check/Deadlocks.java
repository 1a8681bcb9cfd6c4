package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Controller;

/** No threads of a process wait for each other's locks. */
final class Deadlocks implements Checker {
  private final WorldView world;
  private final Notes notes;

  Deadlocks(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.DEADLOCK);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (!(entry.event() instanceof Event.Deadlocked deadlock)) {
      return Judgement.HOLDS;
    }
    return new Judgement.Violated(Violation.of(BuiltinCheck.DEADLOCK, "no threads that wait for each other's locks",
        "a deadlock in " + deadlock.actor().name(), Witness.at(deadlock)).withDetails(deadlock.stacks())
        .because("these threads take the same locks in different orders.", "take locks in one order everywhere."));
  }

  @Override
  public Judgement atEnd() {
    if (world.scenario().controllers().stream().anyMatch(Controller::isOnJvm)) {
      notes.judged(BuiltinCheck.DEADLOCK);
    }
    return Judgement.HOLDS;
  }
}
