package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.util.List;
import java.util.Optional;

/** A fake or a service answers late. */
final class FakeDelay implements CallFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.FAKE_DELAY, Draws.atCall(afterSteps, choices),
        choices.between(Draws.SECOND, Draws.BRIEF), choices);
  }

  @Override
  public String describe(Fault fault, String call) {
    return "delays the answer to " + call + " by " + Phrases.seconds(fault.duration());
  }

  @Override
  public Interference.CallFate strike(Fault fault, Interference.CallFate otherwise) {
    return new Interference.CallFate(otherwise.outcome(), fault.duration());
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
