package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A request has no effect, and gets 429. */
final class Throttle implements RequestFault {
  /** A 429 that asks for a second's wait, as the server's do. */
  static ApiResponse response(String message) {
    JsonObject status = ApiResponse.failure(429, "TooManyRequests", message).object();
    return ApiResponse.of(429, status.withPath(Json.of(1), "details", "retryAfterSeconds"));
  }

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.THROTTLE, Draws.atRequest(afterSteps, choices), Duration.ZERO, choices);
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
    return "answers " + request + " with 429";
  }

  @Override
  public Interference.Fate strike(Fault fault) {
    return new Interference.Fate.Refused(
        response("Too many requests, please try again later."), fault.duration());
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
