package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Which Pods have been Ready for a workload's {@code minReadySeconds}, at one moment. */
public record Availability(Duration minReady, Instant now) {
  public static Availability of(JsonObject workload, Instant now) {
    return new Availability(Duration.ofSeconds(workload.object("spec").integer("minReadySeconds", 0)), now);
  }

  public boolean holds(JsonObject pod) {
    return minReady.isZero() ? Pods.isReady(pod) : from(pod).filter(at -> !at.isAfter(now)).isPresent();
  }

  /** When one more of {@code pods} becomes available. No event will mark that moment. */
  public Optional<Instant> next(List<JsonObject> pods) {
    return minReady.isZero()
        ? Optional.empty()
        : pods.stream().flatMap(pod -> from(pod).stream()).filter(now::isBefore).min(Instant::compareTo);
  }

  private Optional<Instant> from(JsonObject pod) {
    return Pods.readySince(pod).map(since -> since.plus(minReady));
  }
}
