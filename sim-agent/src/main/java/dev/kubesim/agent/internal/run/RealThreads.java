package dev.kubesim.agent.internal.run;

import java.time.Duration;
import java.util.List;

/**
 * The JDK's own threads, such as the one that cleans up after a jar has been read, take monitors that a process may
 * need too. That must cost real time: virtual time would run on to the end of the run in the meantime.
 */
final class RealThreads {
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private RealThreads() {}

  /** If a real thread has just blocked this one, waits until it can run again, and says so. */
  @SuppressWarnings("ThreadPriorityCheck") // The holder may need this very core.
  static boolean waitedFor(SimThread thread, List<RunningProcess> processes) {
    if (!isBlockedInTheJdk(thread.actual())
        || DeadlockFinder.waitsFor(thread,
            processes.stream().flatMap(process -> process.threads().stream()).toList()) != null) {
      return false;
    }
    long startNanos = System.nanoTime();
    while (!thread.canRun() && System.nanoTime() - startNanos < PATIENCE.toNanos()) {
      Thread.yield();
      thread.finishUnblocking();
    }
    return thread.canRun();
  }

  private static boolean isBlockedInTheJdk(Thread thread) {
    if (thread.getState() != Thread.State.BLOCKED) {
      return false;
    }
    StackTraceElement[] frames = thread.getStackTrace();
    return frames.length > 0 && frames[0].getModuleName() != null
        && !frames[0].getClassName().equals(Object.class.getName());
  }
}
