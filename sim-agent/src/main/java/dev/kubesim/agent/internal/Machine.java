package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.run.ThreadScheduler;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.util.Optional;

/** Simulated processes on one event loop. Use it from the platform thread that started it. */
public interface Machine extends AutoCloseable {
  /**
   * Starts an empty machine, first waiting for any other in this JVM to close.
   *
   * @throws AgentUnavailableException if the agent is missing or does not support this JVM
   */
  static Machine start(EventLoop loop, Choices choices) {
    return start(loop, choices, Order.UNIFORM);
  }

  /** As {@link #start(EventLoop, Choices)}, with a way of picking threads. */
  static Machine start(EventLoop loop, Choices choices, Order order) {
    Premain.requireInstalled();
    return ThreadScheduler.open(loop, choices, order);
  }

  /** How the next thread is picked among those that are ready. */
  enum Order {
    /** Any is as likely as another, and runs until it blocks. */
    UNIFORM,
    /**
     * The one with the highest of seeded priorities, which drop now and then at a lock or a collection. While a process
     * is starting, some of its threads start late.
     */
    PRIORITIES,
    /** As with priorities; and at some locks and collections, a thread of a process under test loses up to 20 ms. */
    STALLS
  }

  /**
   * Where the running thread of the open machine stands, for a watchdog on another thread.
   *
   * @return empty if no simulated thread is running
   */
  static Optional<String> describeRunningThread() {
    return ThreadScheduler.describeRunning();
  }

  /** A number that keeps changing for as long as machines in this JVM make progress. Any thread may ask. */
  static long progress() {
    return ThreadScheduler.progress();
  }

  /** Starts a process whose main thread runs {@code main}. If that throws, the process exits with status 1. */
  SimProcess launch(ProcessSpec spec, ProcessListener listener, Main main);

  /**
   * Runs one callback that is due, or one ready thread until it blocks.
   *
   * @return false if nothing was left to do by {@code limitNanos}, where the clock then stands
   */
  boolean step(long limitNanos);

  /** Whether any thread could run now, or is using up virtual time without blocking, or has stalled. */
  boolean isBusy();

  /** A fingerprint of every choice of thread so far, and of when it was made. */
  long schedule();

  CodeCoverage coverage();

  /** Kills every process. */
  @Override
  void close();

  /** The body of a process's main thread. */
  @FunctionalInterface
  interface Main {
    void run() throws Throwable;
  }
}
