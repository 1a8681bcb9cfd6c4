package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A write gets 403 from somebody else's admission webhook, once. No client tries that again by itself. */
final class Denial implements RequestFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.DENIAL, Draws.atRequest(afterSteps, choices), Duration.ZERO, choices);
  }

  @Override
  public Frequency frequency() {
    return Frequency.inARun(1);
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
    return "denies " + request + " with 403";
  }

  @Override
  public Interference.Fate strike(Fault fault) {
    return new Interference.Fate.Refused(
        ApiResponse.failure(403, "Forbidden",
            "admission webhook \"policy.example.com\" denied the request: the policy could not be evaluated"),
        fault.duration());
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.DENIAL, trigger, Duration.ZERO);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
