package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A watch is closed cleanly. */
final class WatchClose implements WatchFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.WATCH_CLOSE, Draws.atWatchEvent(afterSteps, choices), Duration.ZERO, choices);
  }

  @Override
  public String describe(Fault fault, String watch) {
    return "closes " + watch;
  }

  @Override
  public Interference.Passage strike(Fault fault) {
    return new Interference.Passage(fault.duration(), Interference.Ending.CLOSED);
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
