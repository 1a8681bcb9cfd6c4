package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.StaticHooks;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Wakeup;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One simulated thread: a virtual thread whose scheduler is this object. */
final class SimThread implements Executor {
  /** Loop iterations in a time slice. */
  private static final int FUEL = 1_000_000;
  /** Up to here a slice costs about what it would on a real CPU; later ones cost more, to end a busy wait sooner. */
  private static final int CHEAP_SLICES = 500;
  private static final int SLICES_TO_SPIN = 1500;
  private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  /** Library code may catch the error that unwinds it, and carry on. After this many tries it is left parked. */
  private static final int UNWIND_TRIES = 200;

  private final RunningProcess process;
  private final int number;
  private final Thread actual;
  private final Thread visible;

  private @Nullable Runnable continuation;
  private Wakeup wakeup = Wakeup.NONE;
  /** Whoever frees a monitor only lets this thread go on with what it was doing. */
  private boolean contending;
  private int fuel;
  private boolean hooksSuspended;
  private int yields;
  private int slices;
  private int oneTimeDepth;
  private boolean preempted;
  private boolean switching;
  private long delayNanos;
  private long priority;
  private long lastRanNanos = -1;
  private long lastStep;
  private int unwindTries;
  private volatile boolean unblocking;
  private volatile boolean unblockDeferred;

  SimThread(RunningProcess process, int number, Thread actual, Thread visible) {
    this.process = process;
    this.number = number;
    this.actual = actual;
    this.visible = visible;
  }

  RunningProcess process() {
    return process;
  }

  int number() {
    return number;
  }

  Thread actual() {
    return actual;
  }

  /** The thread that the application knows: the platform thread that it started, or else the virtual one. */
  Thread visible() {
    return visible;
  }

  /** Whether it has stalled, or used up its last time slice without blocking. */
  boolean isPreempted() {
    return preempted;
  }

  boolean hasRunNow() {
    return lastRanNanos == process.loop().elapsedNanos();
  }

  /** Orders threads by when they last ran. */
  long lastStep() {
    return lastStep;
  }

  long priority() {
    return priority;
  }

  void setPriority(long other) {
    priority = other;
  }

  void delayStart(long nanos) {
    delayNanos = nanos;
  }

  /** Lets other threads run, and goes on no sooner than {@code nanos} from now. */
  @SuppressWarnings("ThreadPriorityCheck") // As in outOfFuel.
  void stepAside(long nanos) {
    switching = true;
    delayNanos = nanos;
    preempted = nanos > 0;
    Thread.yield();
    // A thread that is pinned has not left its carrier.
    switching = false;
    delayNanos = 0;
    preempted = false;
    Hooks.checkpoint();
  }

  /** The JDK calls this whenever the thread can run. */
  @Override
  public void execute(Runnable next) {
    if (continuation != null) {
      return; // Reading the stack of a thread that can run submits it again.
    }
    continuation = next;
    wakeup = contending ? wakeup : process.loop().wakeup();
    ThreadScheduler scheduler = process.scheduler();
    long lateNanos = delayNanos;
    delayNanos = 0;
    if (lateNanos > 0) {
      scheduler.loop().scheduleNanos(lateNanos, () -> scheduler.makeReady(this));
    } else if (ThreadInternals.hasYielded(actual) && process.isAlive() && !switching) {
      // Without a pause, a thread that yields in a loop would hold the clock still for ever.
      scheduler.loop().scheduleNanos(pauseNanos(), () -> scheduler.makeReady(this));
    } else {
      scheduler.makeReady(this);
    }
  }

  private long pauseNanos() {
    if (preempted) {
      return slices <= CHEAP_SLICES ? SLICE_NANOS : LONGEST_PAUSE_NANOS;
    }
    return Math.min(LONGEST_PAUSE_NANOS, 1_000L << Math.min(yields++ / 4, 20));
  }

  boolean canRun() {
    return continuation != null;
  }

  /** Runs the thread until it blocks, yields or ends. */
  void runSlice() {
    fuel = process.isAlive() ? FUEL : -1;
    resumeSlice();
  }

  /** Goes on with a slice that a real thread has interrupted, exactly as if none had. */
  void resumeSlice() {
    Runnable next = continuation;
    if (next == null) {
      return;
    }
    continuation = null;
    preempted = false;
    if (process.isAlive()) {
      process.loop().setWakeup(wakeup);
    }
    lastRanNanos = process.loop().elapsedNanos();
    lastStep = ThreadScheduler.progress();
    ThreadInternals.lendProbe(actual, Thread.currentThread());
    Hooks.fuel = fuel;
    Hooks.oneTimeDepth = oneTimeDepth;
    Hooks.running = hooksSuspended ? null : actual;
    try {
      next.run();
    } finally {
      hooksSuspended = Hooks.running == null;
      fuel = Hooks.fuel;
      Hooks.running = null;
      oneTimeDepth = Hooks.oneTimeDepth;
      StaticHooks.ready = StaticHooks.NONE;
      Hooks.fuel = Integer.MAX_VALUE;
    }
    wakeup = process.loop().wakeup();
    contending = ThreadInternals.isEnteringMonitor(actual);
    if (!ThreadInternals.hasYielded(actual)) {
      yields = 0;
      slices = 0;
    }
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding is the one way to leave the carrier that keeps the park permit.
  void outOfFuel() {
    if (!process.isAlive()) {
      Hooks.fuel = -1;
      if (++unwindTries < UNWIND_TRIES) {
        throw new ProcessKilled();
      }
      Hooks.fuel = Integer.MAX_VALUE;
      Thread.yield();
      return;
    }
    Hooks.fuel = FUEL;
    if (++slices == SLICES_TO_SPIN) {
      process.listener().spinning(visible.getName(), Stacks.of(actual));
    }
    preempted = true;
    Thread.yield();
  }

  boolean resistsUnwinding() {
    return unwindTries >= UNWIND_TRIES;
  }

  Future<?> scheduleTimeout(Runnable task, long delayNanos) {
    Cancellable timer = process.scheduler().loop().scheduleNanos(delayNanos, () -> {
      if (process.isAlive()) {
        process.loop().setWakeup(process.loop().wakeup().afterTimer());
        task.run();
      }
    });
    return new CompletableFuture<Void>() {
      @Override
      public boolean cancel(boolean interrupt) {
        timer.cancel();
        return true;
      }
    };
  }

  void unblocking() {
    unblocking = true;
  }

  void deferUnblock() {
    unblockDeferred = true;
  }

  /**
   * If this thread's monitor has come free, makes it ready now. The JVM hands such threads to a real thread of its own,
   * whose timing must not decide which threads the next choice is among.
   */
  @SuppressWarnings("ThreadPriorityCheck") // The unblocker may need this very core.
  void finishUnblocking() {
    // In this order: the unblocker sets our flag before it clears the JVM's.
    if (ThreadInternals.isOnWaitingList(actual) || unblocking) {
      while (!unblockDeferred) {
        Thread.yield();
      }
      unblockDeferred = false;
      unblocking = false;
      ThreadInternals.unblock(actual);
    }
  }
}
