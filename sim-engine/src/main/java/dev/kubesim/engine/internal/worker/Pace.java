package dev.kubesim.engine.internal.worker;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/**
 * Decides how many workers pay, and whether the optimising JIT does, from the time that the work left would take. Each
 * costs a new JVM its warm-up, so that is the unit: it grows with the operator's size and with the machine's load. No
 * result depends on either choice, and neither is taken back. Any thread may use this.
 */
final class Pace {
  /** A JVM is warming up during this many runs. */
  static final int WARM_UP_RUNS = 10;

  /** The warm-ups that each worker must have before it, for the cores that compile to be given workers too. */
  private static final int MORE_WORKERS_PAY = 4;
  /**
   * The same for the optimising JIT. With a worker on every core, it catches up with the quick one after a minute and a
   * half, and is twice as fast from then on.
   */
  private static final int OPTIMISING_PAYS = 16;
  /** Until they have been measured, those of a small operator on a fast machine. */
  private static final double USUAL_WARM_UP_SECONDS = 5;
  private static final double USUAL_RUN_SECONDS = 0.05;
  /** The time of a run is a mean of about this many of the last. */
  private static final int RUNS_REMEMBERED = 32;

  private final int mostWorkers;
  private final InstantSource clock;
  private int workers;
  private boolean optimises;
  private double warmUpSeconds = USUAL_WARM_UP_SECONDS;
  private double runSeconds = USUAL_RUN_SECONDS;
  private long runs;
  private long runsLeft;
  private Instant deadline = Instant.MAX;
  private int searchesToFollow;

  Pace(int firstWorkers, int mostWorkers, InstantSource clock) {
    this.workers = firstWorkers;
    this.mostWorkers = mostWorkers;
    this.clock = clock;
  }

  synchronized void begin(long runs, Instant deadline) {
    this.runs = runs;
    this.runsLeft = runs;
    this.deadline = deadline;
    reconsider();
  }

  /** After the next search, this many more like it will come. */
  synchronized void expect(int searches) {
    searchesToFollow = searches;
  }

  /** The time from a JVM's start to the end of its warm-up, without any in which it had nothing to do. */
  synchronized void warmedUp(Duration time) {
    warmUpSeconds = seconds(time);
  }

  /** A run of a JVM that had warmed up. */
  synchronized void ran(Duration time) {
    runSeconds += (seconds(time) - runSeconds) / RUNS_REMEMBERED;
    runsLeft--;
    reconsider();
  }

  private void reconsider() {
    double budget = deadline.equals(Instant.MAX)
        ? Double.POSITIVE_INFINITY
        : Math.max(0, seconds(Duration.between(clock.instant(), deadline)));
    double whole = (double) runs * runSeconds;
    double left = (double) runsLeft * runSeconds;
    if (secondsFor(left / workers, whole / workers, budget) > MORE_WORKERS_PAY * warmUpSeconds) {
      workers = mostWorkers;
    }
    optimises |= secondsFor(left / mostWorkers, whole / mostWorkers, budget) > OPTIMISING_PAYS * warmUpSeconds;
  }

  private double secondsFor(double left, double whole, double budget) {
    return Math.min(left, budget) + searchesToFollow * Math.min(whole, budget);
  }

  private static double seconds(Duration time) {
    return (double) time.getSeconds() + time.getNano() / 1e9;
  }

  synchronized int workers() {
    return workers;
  }

  synchronized boolean optimises() {
    return optimises;
  }

  /** Whether the search's budget is spent. */
  synchronized boolean isLate() {
    return clock.instant().isAfter(deadline);
  }
}
