package dev.kubesim.controllers.kit;

import java.time.Duration;

/** Allows a burst, and then one more for each interval that passes. */
final class TokenBucket {
  private final long intervalNanos;
  private final long burstNanos;
  private long fullAtNanos;

  TokenBucket(int burst, Duration interval) {
    this.intervalNanos = interval.toNanos();
    this.burstNanos = burst * intervalNanos;
  }

  /** Takes the next token, and says how long it is until that token exists. */
  Duration reserve(long nowNanos) {
    fullAtNanos = Math.max(fullAtNanos, nowNanos) + intervalNanos;
    return Duration.ofNanos(Math.max(0, fullAtNanos - burstNanos - nowNanos));
  }

  /** Takes a token if there is one now. */
  boolean tryTake(long nowNanos) {
    return fullAtNanos + intervalNanos - burstNanos <= nowNanos && reserve(nowNanos).isZero();
  }
}
