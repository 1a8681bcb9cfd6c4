package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A request has no effect, and gets 504 while its client is still waiting. */
final class Timeout implements RequestFault {
  static final ApiResponse RESPONSE =
      ApiResponse.failure(504, "Timeout", "Timeout: request did not complete within the allotted timeout");
  /** The default of the API server's {@code --request-timeout}. */
  static final Duration SERVERS_OWN = Duration.ofMinutes(1);

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.TIMEOUT, Draws.atRequest(afterSteps, choices),
        choices.between(Draws.SECOND, Draws.BRIEF), choices);
  }

  @Override
  public boolean strikesAt(InjectionPoint point) {
    return point.isRequest();
  }

  @Override
  public String needs() {
    return "a controller that makes requests";
  }

  @Override
  public String describe(Fault fault, String request) {
    return "answers " + request + " with 504, after " + Phrases.seconds(fault.duration());
  }

  @Override
  public Interference.Fate strike(Fault fault) {
    return new Interference.Fate.Refused(
        RESPONSE,
        fault.duration());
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
