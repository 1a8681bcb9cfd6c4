package dev.kubesim.agent.internal.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A process's own {@code System.exit} and shutdown hooks. */
final class ProcessExit {
  /** Hooks that take longer are cut short, as by a kubelet at the end of a Pod's default grace period. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private final RunningProcess process;
  private final List<Thread> hooks = new ArrayList<>();
  private final List<Runnable> lastActions = new ArrayList<>();
  private Duration grace = GRACE;
  private boolean begun;

  ProcessExit(RunningProcess process) {
    this.process = process;
  }

  void addHook(Thread hook) {
    requireNotBegun();
    if (hooks.contains(hook)) {
      throw new IllegalArgumentException("Hook previously registered");
    }
    hooks.add(hook);
  }

  boolean removeHook(Thread hook) {
    requireNotBegun();
    return hooks.remove(hook);
  }

  void addLastAction(Runnable action) {
    lastActions.add(action);
  }

  void allow(Duration time) {
    grace = time;
  }

  boolean hasBegun() {
    return begun;
  }

  private void requireNotBegun() {
    if (begun) {
      throw new IllegalStateException("Shutdown in progress");
    }
  }

  /** Never returns. As in a real JVM, a second caller just blocks. */
  void exit(int status) {
    if (!begun) {
      begun = true;
      endAfter(grace, status);
      hooks.forEach(Thread::start);
      hooks.forEach(ProcessExit::awaitEnd);
      List.copyOf(lastActions).reversed().forEach(Runnable::run);
      endAfter(Duration.ZERO, status);
    }
    blockForEver();
  }

  /** Never returns. */
  void halt(int status) {
    endAfter(Duration.ZERO, status);
    blockForEver();
  }

  private void endAfter(Duration delay, int status) {
    process.scheduler().loop().schedule(delay, () -> {
      if (process.isAlive()) {
        process.kill();
        process.listener().exited(status);
      }
    });
  }

  @SuppressWarnings("ThreadJoinLoop") // It is in one.
  private static void awaitEnd(Thread hook) {
    while (hook.isAlive()) {
      try {
        hook.join();
      } catch (InterruptedException e) {
        // A real JVM goes on waiting too.
      }
    }
  }

  private static void blockForEver() {
    new Semaphore(0).acquireUninterruptibly();
  }
}
