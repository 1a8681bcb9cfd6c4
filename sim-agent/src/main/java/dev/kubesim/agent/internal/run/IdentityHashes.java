package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.runtime.Choices;
import jdk.internal.misc.Unsafe;

/**
 * Makes identity hash codes repeat, by writing one into an object's header before the JVM draws its own.
 *
 * <p>The hash is "the nth object of this class to be hashed in this run". Counting per class keeps a library's warm-up,
 * which only a JVM's first run sees, from shifting the hashes of anything else. The application's own
 * objects also have their process's {@link IterationOrder}.
 */
final class IdentityHashes {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int HASH_SHIFT = 11;
  private static final long HASH_MASK = 0x7fff_ffffL;
  private static final long LOCK_MASK = 0b11;
  private static final long UNLOCKED = 0b01;
  private static final long FAST_LOCKED = 0b00;

  private static final ClassValue<Counter> COUNTERS = new ClassValue<>() {
    @Override
    protected Counter computeValue(Class<?> type) {
      return new Counter(type);
    }
  };

  /** Not a constant, so that the JIT treats the header as any other memory. */
  @SuppressWarnings("FieldCanBeFinal")
  private static long headerOffset;
  private static long run;

  private IdentityHashes() {}

  static void verifyHeaderLayout() {
    Object probe = new Object();
    long hashed = System.identityHashCode(probe);
    long locked;
    synchronized (probe) {
      locked = UNSAFE.getLongVolatile(probe, headerOffset);
    }
    if (((locked >>> HASH_SHIFT) & HASH_MASK) != hashed || (locked & LOCK_MASK) != FAST_LOCKED) {
      throw new IllegalStateException("object headers have an unknown layout");
    }
  }

  static void beginRun() {
    run++;
  }

  static void assign(Object object, boolean evenIfHashCodeIsOverridden) {
    if (!canTakeHash(UNSAFE.getLongVolatile(object, headerOffset))) {
      return;
    }
    if (object instanceof Class<?> type) {
      write(object, stableName(type).hashCode());
    } else if (object instanceof Enum<?> constant) {
      write(object, constant.name().hashCode());
    } else {
      RunningProcess process = RunningProcess.current();
      Thread simulated = Hooks.running;
      Hooks.running = null; // ClassValue hashes things too.
      try {
        Counter counter = COUNTERS.get(object.getClass());
        if ((evenIfHashCodeIsOverridden || counter.hashesByIdentity) && !ClassInitialisers.isOneRunning()) {
          write(object, counter.next() + IterationOrder.offset(object.getClass(), process));
        }
      } finally {
        Hooks.running = simulated;
      }
    }
  }

  /** An inflated monitor has moved the header elsewhere; such an object is left to the JVM. */
  private static boolean canTakeHash(long header) {
    long lock = header & LOCK_MASK;
    return (lock == UNLOCKED || lock == FAST_LOCKED) && ((header >>> HASH_SHIFT) & HASH_MASK) == 0;
  }

  private static void write(Object object, long source) {
    long hash = Math.max(1, Choices.scramble(source) & HASH_MASK);
    long header;
    do {
      header = UNSAFE.getLongVolatile(object, headerOffset);
    } while (canTakeHash(header)
        && !UNSAFE.compareAndSetLong(object, headerOffset, header, header | (hash << HASH_SHIFT)));
  }

  /** A lambda's class name ends in an address. */
  private static String stableName(Class<?> type) {
    String name = type.getName();
    return type.isHidden() ? name.substring(0, name.indexOf('/')) : name;
  }

  private static final class Counter {
    final boolean hashesByIdentity;
    private final long base;
    private long countedRun;
    private int count;

    Counter(Class<?> type) {
      base = (long) stableName(type).hashCode() << Integer.SIZE;
      hashesByIdentity = inheritsHashCode(type);
    }

    private static boolean inheritsHashCode(Class<?> type) {
      try {
        return type.getMethod("hashCode").getDeclaringClass() == Object.class;
      } catch (NoSuchMethodException | LinkageError e) {
        return true; // Another method names a missing class. A hash that is never used does no harm.
      }
    }

    long next() {
      count = countedRun == run ? count + 1 : 0;
      countedRun = run;
      return base + count;
    }
  }
}
