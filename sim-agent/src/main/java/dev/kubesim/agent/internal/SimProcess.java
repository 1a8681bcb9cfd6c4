package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.run.ThreadScheduler;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A running or finished simulated process. */
public interface SimProcess {
  /** The process that the calling thread belongs to. */
  static Optional<SimProcess> current() {
    return ThreadScheduler.currentProcess();
  }

  /** As {@link #current}, but empty while the thread does what a JVM does once, such as initialising a shared class. */
  static Optional<SimProcess> working() {
    return Hooks.insideProcess() ? current() : Optional.empty();
  }

  /** The number, within its machine, of the calling simulated thread. */
  static int currentThreadNumber() {
    return ThreadScheduler.currentThreadNumber();
  }

  /** What was last given to {@link #attach}. */
  <T> Optional<T> attachment(Class<T> type);

  /** Lets code that runs inside the process find its way back to whoever launched it. */
  void attach(Object attachment);

  /**
   * Makes what it executes count in {@link Machine#coverage}, lets its threads stall, and has its races reported. Call
   * it before the process has run.
   */
  void putUnderTest();

  /**
   * Gives the application's enum constants hash codes of this process's own, as a JVM does. Call it before the process
   * has run, and only if no map or set of its own is ever searched by another process or from outside.
   */
  void varyEnumHashes();

  boolean isAlive();

  ProcessNetwork network();

  /** The numbers of its threads that have run since the clock last moved, in the order in which they last did. */
  List<Integer> threadsRunNow();

  /** The stack of one of its threads; empty if that has ended. */
  List<StackTraceElement> stackOf(int thread);

  /** Runs {@code task} on a thread of this process, as its network library would. The task may block. */
  void post(Runnable task);

  /** Describes, with stacks, threads that wait for each other's locks and so can never go on. */
  Optional<String> deadlock();

  /** Its tasks that have died unseen so far. */
  List<DeadTask> deadTasks();

  /** Sends SIGTERM: its shutdown hooks run, for at most 30 seconds, and it exits with status 143. */
  void terminate();

  /** As {@link #terminate()}, with another limit on the hooks. */
  void terminate(Duration grace);

  /** Freezes or thaws all its threads. Their timers go on, and fire when it thaws. */
  void setPaused(boolean paused);

  /** Sets how far its time of day is from the loop's. {@code System.nanoTime} is not affected. */
  void skewClock(Duration skew);

  /** Ends the process at once: no {@code finally} block or shutdown hook runs. Call it from the event loop. */
  void kill();
}
