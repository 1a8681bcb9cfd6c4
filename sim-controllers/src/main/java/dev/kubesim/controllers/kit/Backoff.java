package dev.kubesim.controllers.kit;

import java.time.Duration;

/** A delay that doubles with each failure, up to a limit. */
public record Backoff(Duration first, Duration longest) {
  /** client-go's default for a work queue. */
  public static final Backoff DEFAULT = new Backoff(Duration.ofMillis(5), Duration.ofSeconds(1000));

  /** The delay after a failure that {@code earlierFailures} others came before. */
  public Duration after(int earlierFailures) {
    double nanos = Math.scalb((double) first.toNanos(), earlierFailures);
    return nanos >= (double) longest.toNanos() ? longest : Duration.ofNanos((long) nanos);
  }
}
