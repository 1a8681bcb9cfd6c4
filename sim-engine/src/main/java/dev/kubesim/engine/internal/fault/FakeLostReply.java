package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A call of a fake or a service takes effect, and its caller gets an error. */
final class FakeLostReply implements CallFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.FAKE_LOST_REPLY, Draws.atCall(afterSteps, choices), Duration.ZERO, choices);
  }

  @Override
  public String describe(Fault fault, String call) {
    return "fails " + call + " after its effect";
  }

  @Override
  public Interference.CallFate strike(Fault fault, Interference.CallFate otherwise) {
    return new Interference.CallFate(Interference.CallOutcome.FAILS_AFTER, otherwise.delay());
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.FAKE_LOST_REPLY, trigger, Duration.ZERO);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
