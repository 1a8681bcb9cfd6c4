package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.scenario.BuiltinCheck;

/**
 * The controller's own code adds to or removes from no unsafe collection while another thread is inside it. Only the
 * host knows whether a run could have shown that, so it notes that the check has judged.
 */
final class DataRaces implements Checker {
  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.DATA_RACE);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (!(entry.event() instanceof Event.Raced race)) {
      return Judgement.HOLDS;
    }
    String found = "two threads of " + race.actor().name() + " inside one " + race.collection() + " at "
        + Phrases.seconds(entry.nanos());
    return new Judgement.Violated(Violation
        .of(BuiltinCheck.DATA_RACE, "no thread inside a collection that is not thread-safe while another changes it",
            found, Witness.at(race))
        .withDetails(race.stacks())
        .because(race.site() + " changes the " + race.collection() + ", and no lock keeps the other thread out.",
            "use a concurrent collection, or hold one lock at every use."));
  }
}
