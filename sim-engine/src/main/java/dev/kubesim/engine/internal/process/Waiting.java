package dev.kubesim.engine.internal.process;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Moves a run forward until something comes true. Every wait has a limit, and ends once the run has an outcome. */
public interface Waiting {
  /** The longest that anything is waited for: the scenario's time to come to rest, and then to stay at rest. */
  Duration limit();

  /**
   * Says whether {@code done} came to hold by the limit. The clock jumps from one event to the next, so
   * {@code dueNanos} says when {@code done} may come true with no event at all.
   */
  boolean until(BooleanSupplier done, LongSupplier dueNanos, long limitNanos);

  /** Says whether {@code condition} came to hold in time. */
  boolean until(BooleanSupplier condition, Duration longest);

  /** As {@link #until(BooleanSupplier, Duration)}, for a condition that only a write can change. */
  boolean untilStored(BooleanSupplier condition, Duration longest);

  /** Runs until a write makes {@code condition} hold, and says so, or until there is no point in waiting for one. */
  boolean untilOrSettled(BooleanSupplier condition);

  /** As {@link #untilOrSettled}, for a condition that needs no write to come true. */
  boolean untilOrQuiet(BooleanSupplier condition);

  /** Runs until the cluster has settled, and ends the run if it never does. */
  void settle();

  default void sleep(Duration duration) {
    until(() -> false, duration);
  }
}
