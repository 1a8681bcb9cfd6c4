package dev.kubesim.runtime;

import java.time.Duration;
import java.time.InstantSource;

/** A clock, and a way to run a callback later. Callbacks run one at a time and must not block. */
public interface Scheduler extends InstantSource {
  /** Time since the simulation began. */
  long elapsedNanos();

  /** Runs {@code task} after {@code delay}. Tasks due at the same moment run in the order they were scheduled. */
  Cancellable schedule(Duration delay, Runnable task);
}
