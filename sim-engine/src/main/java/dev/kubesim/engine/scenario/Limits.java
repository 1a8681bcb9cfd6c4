package dev.kubesim.engine.scenario;

import java.time.Duration;

/**
 * When a run stops waiting.
 *
 * @param settle the virtual time allowed for settling, and for {@code eventually} checks to come true
 * @param chain how many writes in a row, each triggered by the one before, make a hot loop
 */
public record Limits(Duration settle, int chain) {
  public static final Limits DEFAULT = new Limits(Duration.ofMinutes(15), 1000);
}
