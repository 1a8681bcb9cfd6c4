package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A watch is silent for longer than a Lease may last, and then goes on. */
final class WatchStall implements WatchFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.WATCH_STALL, Draws.atWatchEvent(afterSteps, choices),
        choices.between(WatchDelay.LONGEST, Duration.ofSeconds(20)), choices);
  }

  @Override
  public String describe(Fault fault, String watch) {
    return "stalls " + watch + " for " + Phrases.seconds(fault.duration());
  }

  @Override
  public Interference.Passage strike(Fault fault) {
    return new Interference.Passage(fault.duration(), Interference.Ending.NONE);
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.empty();
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
