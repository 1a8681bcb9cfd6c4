package dev.kubesim.cli;

import java.time.Duration;

/** The wall time of a whole command, which begins when this is made. What one scenario leaves goes to the others. */
final class Budget {
  private final Duration whole;
  private final long startNanos = System.nanoTime();

  Budget(Duration whole) {
    this.whole = whole;
  }

  /** The time for the next of these many scenarios. It is negative once the budget is spent. */
  Duration shareOf(int scenariosLeft) {
    return whole.minusNanos(System.nanoTime() - startNanos).dividedBy(scenariosLeft);
  }
}
