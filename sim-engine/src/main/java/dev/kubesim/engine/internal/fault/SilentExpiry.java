package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A watch expires behind a proxy that closes it without passing on the 410. */
final class SilentExpiry implements WatchFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.SILENT_EXPIRY, Draws.atWatchEvent(afterSteps, choices),
        choices.acrossScales(Draws.TENTH, Duration.ofSeconds(10)), choices);
  }

  @Override
  public String describe(Fault fault, String watch) {
    return "expires " + watch + " after " + Phrases.seconds(fault.duration()) + ", behind a proxy that hides the 410";
  }

  @Override
  public Interference.Passage strike(Fault fault) {
    return new Interference.Passage(fault.duration(), Interference.Ending.EXPIRED_SILENTLY);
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
