package dev.kubesim.engine.internal.fault;

import java.time.Duration;

/** How a strike ends. A run is judged only once all have. */
sealed interface Healing {
  /** Nothing is left to undo: the effect ends by itself, or is the controllers' to repair. */
  Healing BY_ITSELF = new ByItself();

  /** See {@link #BY_ITSELF}. */
  record ByItself() implements Healing {}

  /** The run cannot settle until this much time has passed, and {@code undo} has been run. */
  record After(Duration duration, Runnable undo) implements Healing {}

  /** It ends by itself, but no controller can be expected to act for this long, so deadlines count from then. */
  record Outwaited(Duration duration) implements Healing {}

  /** It lasts for as long as faults go on. */
  record AtTheEnd(Runnable undo) implements Healing {}
}
