package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * When things happened to one Pod, more finely than its status says. A kubelet that has lost these in a crash falls
 * back on the status, or starts its wait again.
 */
final class Moments {
  private static final Duration QUICKEST = Duration.ofMillis(50);
  private static final Duration SLOWEST = Duration.ofSeconds(1);

  private final Map<String, Moment> bySubject = new HashMap<>();
  private final Duration startup;
  private final Duration shutdown;

  private record Moment(long round, Instant time) {}

  Moments(Choices delays) {
    this.startup = delays.between(QUICKEST, SLOWEST);
    this.shutdown = delays.between(QUICKEST, SLOWEST);
  }

  Duration usualStartup() {
    return startup;
  }

  Duration usualShutdown() {
    return shutdown;
  }

  /** The time that was first given for {@code what} in this round, such as this restart of a container. */
  Instant first(String what, long round, Instant time) {
    return bySubject.merge(what, new Moment(round, time), (old, given) -> old.round() < round ? given : old).time();
  }
}
