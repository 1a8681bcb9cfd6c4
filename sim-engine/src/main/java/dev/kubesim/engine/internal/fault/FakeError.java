package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A call of a fake or a service fails, and has no effect. */
final class FakeError implements CallFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.FAKE_ERROR, Draws.atCall(afterSteps, choices), Duration.ZERO, choices);
  }

  @Override
  public String describe(Fault fault, String call) {
    return "fails " + call + " before its effect";
  }

  @Override
  public Interference.CallFate strike(Fault fault, Interference.CallFate otherwise) {
    return new Interference.CallFate(Interference.CallOutcome.FAILS_BEFORE, otherwise.delay());
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.FAKE_ERROR, trigger, Duration.ZERO);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
