package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;

/** No exception from the application's code kills a thread. */
final class UncaughtExceptions implements Checker {
  private final WorldView world;
  private final Notes notes;

  UncaughtExceptions(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.UNCAUGHT_EXCEPTION);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (entry.event() instanceof Event.Started start && world.actors().controllerOf(start.actor()).isOnJvm()) {
      notes.judged(BuiltinCheck.UNCAUGHT_EXCEPTION);
    }
    if (!(entry.event() instanceof Event.ThreadDied death)) {
      return Judgement.HOLDS;
    }
    String found = "thread \"" + death.thread() + "\" of " + death.actor().name() + " died at "
        + Phrases.seconds(entry.nanos()) + " of " + Phrases.shortened(death.error());
    return new Judgement.Violated(Violation
        .of(BuiltinCheck.UNCAUGHT_EXCEPTION, "no thread to be killed by an exception", found, Witness.at(death))
        .because(death.site() + " throws, and nothing catches it.",
            "catch errors around each piece of work, and queue it again."));
  }
}
