package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Backoff;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A Job's failures since its last success, which decide how long its next Pod waits. A crash forgets them. */
final class Retries {
  private static final Backoff DELAYS = new Backoff(Duration.ofSeconds(10), Duration.ofMinutes(10));

  private final Map<String, Instant> failures = new HashMap<>();
  private Instant lastSuccess = Instant.MIN;

  static Instant after(Instant failure, int earlierFailures) {
    return failure.plus(DELAYS.after(earlierFailures));
  }

  void note(List<JsonObject> ended) {
    for (JsonObject pod : ended) {
      Instant time = Jobs.finishTime(pod);
      if (!Jobs.succeeded(pod)) {
        failures.putIfAbsent(Metadata.uid(pod), time);
      } else if (time.isAfter(lastSuccess)) {
        lastSuccess = time;
      }
    }
    failures.values().removeIf(time -> !time.isAfter(lastSuccess));
  }

  Instant nextAttempt() {
    return failures.values().stream().max(Comparator.naturalOrder()).map(last -> after(last, failures.size() - 1))
        .orElse(Instant.MIN);
  }
}
