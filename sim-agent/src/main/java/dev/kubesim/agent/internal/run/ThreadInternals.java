package dev.kubesim.agent.internal.run;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;
import jdk.internal.vm.ThreadContainer;
import jdk.internal.vm.ThreadContainers;
import org.jspecify.annotations.Nullable;

/** The private parts of the JDK's threads that a simulation needs. Initialising this class checks that they exist. */
final class ThreadInternals {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final JavaLangAccess ACCESS = SharedSecrets.getJavaLangAccess();
  private static final Class<?> VIRTUAL = Thread.ofVirtual().unstarted(() -> {}).getClass();

  private static final long SCHEDULER = UNSAFE.objectFieldOffset(VIRTUAL, "scheduler");
  private static final long STATE = UNSAFE.objectFieldOffset(VIRTUAL, "state");
  private static final long ON_WAITING_LIST = UNSAFE.objectFieldOffset(VIRTUAL, "onWaitingList");
  private static final long TERMINATION = UNSAFE.objectFieldOffset(VIRTUAL, "termination");
  private static final long LATCH_SYNC = UNSAFE.objectFieldOffset(CountDownLatch.class, "sync");
  /** A platform thread that never starts has no use for this field, so it holds the link to its stand-in. */
  private static final long LINK = UNSAFE.objectFieldOffset(Thread.class, "scopedValueBindings");
  private static final long INHERITED = UNSAFE.objectFieldOffset(Thread.class, "inheritableThreadLocals");
  private static final long SEED = UNSAFE.objectFieldOffset(Thread.class, "threadLocalRandomSeed");
  private static final long PROBE = UNSAFE.objectFieldOffset(Thread.class, "threadLocalRandomProbe");
  private static final long SECONDARY = UNSAFE.objectFieldOffset(Thread.class, "threadLocalRandomSecondarySeed");

  private static final MethodHandle UNBLOCK;
  private static final MethodHandle NEW_COMMON_POOL;
  private static final int BLOCKED;
  private static final int WAIT;
  private static final int TIMED_WAIT;
  private static final int YIELDED;

  static {
    try {
      MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(VIRTUAL, MethodHandles.lookup());
      UNBLOCK = lookup.findVirtual(VIRTUAL, "unblock", MethodType.methodType(void.class))
          .asType(MethodType.methodType(void.class, Thread.class));
      NEW_COMMON_POOL = MethodHandles.privateLookupIn(ForkJoinPool.class, MethodHandles.lookup())
          .findConstructor(ForkJoinPool.class, MethodType.methodType(void.class, byte.class));
      BLOCKED = constant("BLOCKED");
      WAIT = constant("WAIT");
      TIMED_WAIT = constant("TIMED_WAIT");
      YIELDED = constant("YIELDED");
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  private ThreadInternals() {}

  private static int constant(String name) throws ReflectiveOperationException {
    var field = VIRTUAL.getDeclaredField(name);
    field.setAccessible(true);
    return field.getInt(null);
  }

  static Thread carrier() {
    return ACCESS.currentCarrierThread();
  }

  static void setScheduler(Thread virtual, Executor scheduler) {
    UNSAFE.putReference(virtual, SCHEDULER, scheduler);
  }

  static void link(Thread platform, SimThread standIn) {
    UNSAFE.putReference(platform, LINK, standIn);
    UNSAFE.putReference(standIn.actual(), INHERITED, UNSAFE.getReference(platform, INHERITED));
  }

  /** The simulated thread that {@code thread} is, or is stood in for by. */
  static @Nullable SimThread simulated(Thread thread) {
    return UNSAFE.getReference(thread, thread.getClass() == VIRTUAL ? SCHEDULER : LINK) instanceof SimThread simulated
        ? simulated
        : null;
  }

  /** Seeds {@code ThreadLocalRandom}. Zero would mean "not seeded yet". */
  static void seed(Thread thread, long seed) {
    UNSAFE.putLong(thread, SEED, seed);
    UNSAFE.putInt(thread, PROBE, (int) seed | 1);
    UNSAFE.putInt(thread, SECONDARY, (int) (seed >>> 32) | 1);
  }

  /** Fork-join pools and concurrent maps pick a queue or counter by the carrier's probe. */
  static void lendProbe(Thread virtual, Thread carrier) {
    UNSAFE.putInt(carrier, PROBE, UNSAFE.getInt(virtual, PROBE));
  }

  /** Whether it is blocked on a monitor or waiting on one. The JVM keeps such a thread reachable. */
  static boolean isOnMonitor(Thread virtual) {
    int state = UNSAFE.getIntVolatile(virtual, STATE);
    return state == BLOCKED || state == WAIT || state == TIMED_WAIT;
  }

  static boolean isEnteringMonitor(Thread virtual) {
    return UNSAFE.getIntVolatile(virtual, STATE) == BLOCKED;
  }

  /** What a thread that joins this one parks on; null if none has yet. */
  static @Nullable Object blockerOfJoin(Thread virtual) {
    Object latch = UNSAFE.getReference(virtual, TERMINATION);
    return latch == null ? null : UNSAFE.getReference(latch, LATCH_SYNC);
  }

  static boolean hasYielded(Thread virtual) {
    return UNSAFE.getIntVolatile(virtual, STATE) == YIELDED;
  }

  /** Whether its monitor has come free, and the JDK's unblocker thread has yet to take it up. */
  static boolean isOnWaitingList(Thread virtual) {
    return UNSAFE.getBooleanVolatile(virtual, ON_WAITING_LIST);
  }

  static void unblock(Thread virtual) {
    try {
      UNBLOCK.invokeExact(virtual);
    } catch (Throwable e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  static ForkJoinPool newCommonPool() {
    try {
      return (ForkJoinPool) NEW_COMMON_POOL.invokeExact((byte) 0);
    } catch (Throwable e) {
      throw new LinkageError(e.toString(), e);
    }
  }

  /** Stops the JDK listing a thread that will never end, so that it can be collected. */
  static void abandon(Thread virtual) {
    ThreadContainer container = ACCESS.threadContainer(virtual);
    if (container == ThreadContainers.root()) {
      container.remove(virtual);
    }
  }
}
