package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A watch is silent for minutes, as behind a load balancer that has lost the connection and does not say so. */
final class WatchSilence implements WatchFault {
  private static final Duration SHORTEST = Duration.ofMinutes(2);

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.WATCH_SILENCE, Draws.atWatchEvent(afterSteps, choices),
        choices.between(SHORTEST, Duration.ofMinutes(10)), choices);
  }

  @Override
  public Frequency frequency() {
    return Frequency.inARun(1);
  }

  @Override
  public String describe(Fault fault, String watch) {
    return "silences " + watch + " for " + Phrases.seconds(fault.duration());
  }

  @Override
  public Interference.Passage strike(Fault fault) {
    return new Interference.Passage(fault.duration(), Interference.Ending.NONE);
  }

  @Override
  public Healing healing(Fault fault) {
    return new Healing.Outwaited(fault.duration());
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.empty();
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return Draws.shortened(fault, SHORTEST, Duration.ofMinutes(6));
  }
}
