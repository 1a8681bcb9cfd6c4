package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A watch is silent and then closes. Resuming it gets 410, so the new list skips states. */
final class WatchExpiry implements WatchFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.WATCH_EXPIRY, Draws.atWatchEvent(afterSteps, choices),
        choices.acrossScales(Draws.TENTH, Duration.ofSeconds(10)), choices);
  }

  @Override
  public String describe(Fault fault, String watch) {
    return "silences " + watch + " for " + Phrases.seconds(fault.duration()) + " and then expires it";
  }

  @Override
  public Interference.Passage strike(Fault fault) {
    return new Interference.Passage(fault.duration(), Interference.Ending.EXPIRED);
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.WATCH_EXPIRY, trigger, Draws.UNSEEN);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
