package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A write takes effect, and the connection breaks before the reply. */
final class LostReply implements RequestFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.LOST_REPLY, Draws.atRequest(afterSteps, choices), Duration.ZERO, choices);
  }

  @Override
  public boolean strikesAt(InjectionPoint point) {
    return point.isWrite();
  }

  @Override
  public String needs() {
    return "a controller that writes";
  }

  @Override
  public String describe(Fault fault, String request) {
    return "loses the reply to " + request;
  }

  @Override
  public Interference.Fate strike(Fault fault) {
    return new Interference.Fate.LosesReply();
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.LOST_REPLY, trigger, Duration.ZERO);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
