package dev.kubesim.agent.internal.boot;

import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Threads, their scheduling and their monitors. */
public abstract class ThreadHooks {
  /** What a simulated process is told, whatever the machine has. */
  private static final int PROCESSORS = 4;

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static ThreadHooks installed;

  public static int availableProcessors(Runtime runtime) {
    return Hooks.inside() ? PROCESSORS : runtime.availableProcessors();
  }

  public static Thread currentThread() {
    return installed.visible(Thread.currentThread());
  }

  public static @Nullable Thread actual(@Nullable Thread thread) {
    return thread == null || thread.isVirtual() ? thread : installed.standIn(thread);
  }

  public static long threadId(Thread thread) {
    return Hooks.inside() ? installed.number(thread) : thread.threadId();
  }

  @SuppressWarnings("ThreadPriorityCheck") // In a simulation, yielding is how a spinning thread lets time pass.
  public static void onSpinWait() {
    if (Hooks.inside()) {
      Thread.yield();
    }
  }

  public static void park(boolean absolute, long time) {
    if (absolute) {
      LockSupport.parkUntil(time);
    } else if (time == 0) {
      LockSupport.park();
    } else {
      LockSupport.parkNanos(time);
    }
  }

  /** Classes, constants and interned strings are one object for all processes, but must not be one lock. */
  public static Object monitor(Object object) {
    boolean shared = object instanceof Class || object instanceof Enum || object instanceof String;
    return shared && Hooks.inside() ? installed.ownMonitor(object) : object;
  }

  public static boolean holdsLock(Object object) {
    return Thread.holdsLock(monitor(object)) || Thread.holdsLock(object);
  }

  public static void await(Object object) throws InterruptedException {
    await(object, 0, 0);
  }

  public static void await(Object object, long millis) throws InterruptedException {
    await(object, millis, 0);
  }

  @SuppressWarnings("WaitNotInLoop") // The loop is the caller's.
  public static void await(Object object, long millis, int nanos) throws InterruptedException {
    Hooks.checkpoint();
    try {
      held(object).wait(millis, nanos);
    } finally {
      Hooks.checkpoint();
    }
  }

  public static void signal(Object object) {
    held(object).notify();
  }

  public static void signalAll(Object object) {
    held(object).notifyAll();
  }

  /** Shared libraries lock the object itself; the application locks its stand-in. */
  private static Object held(Object object) {
    return Thread.holdsLock(object) ? object : monitor(object);
  }

  /** Whether the code now running is initialising a shared class, which happens once in a JVM. Slow to find out. */
  public abstract boolean isOneTimeWork();

  /** Starts a platform thread as a simulated one, or gives false to let it start as usual. */
  public abstract boolean start(Thread thread);

  /** Takes over a virtual thread that is about to start. */
  public abstract void adopt(Thread virtual);

  /** The virtual thread that stands in for {@code thread}, or else {@code thread}. Runs on any thread. */
  public abstract Thread standIn(Thread thread);

  /** The reverse of {@link #standIn}. Runs on any thread. */
  public abstract Thread visible(Thread thread);

  public abstract long number(Thread thread);

  public abstract String nextThreadName();

  /** Whether {@code scheduler} is that of a simulated thread. Runs on any thread. */
  public abstract boolean isOurs(Object scheduler);

  /** Runs on the carrier, once the thread has left it. */
  public abstract Future<?> scheduleTimeout(Object scheduler, Runnable task, long delay, TimeUnit unit);

  /** Runs on the JDK's unblocker thread as it takes up a thread whose monitor has come free. */
  public abstract void unblocking(Object scheduler);

  /** Runs on any thread. True if the event loop will do the unblocking itself. */
  public abstract boolean deferUnblock(Object scheduler);

  public abstract void parkedWhilePinned();

  /** The thread has looped for a whole time slice, or its process is dead. */
  public abstract void outOfFuel();

  /** What this process locks when its code locks {@code object}. */
  public abstract Object ownMonitor(Object object);

  public abstract Thread.@Nullable UncaughtExceptionHandler defaultHandler();

  public abstract void setDefaultHandler(Thread.@Nullable UncaughtExceptionHandler handler);
}
