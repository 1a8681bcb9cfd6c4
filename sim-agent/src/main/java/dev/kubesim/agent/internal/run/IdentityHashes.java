package dev.kubesim.agent.internal.run;

import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.runtime.Choices;
import org.jspecify.annotations.Nullable;

/**
 * Makes identity hash codes repeat, by writing one into an object's header before the JVM draws its own.
 *
 * <p>The hash is "the nth object of this class to be hashed in this run". Counting per class keeps a library's warm-up,
 * which only a JVM's first run sees, from shifting the hashes of anything else. The application's own
 * objects also have their process's {@link IterationOrder}.
 */
final class IdentityHashes {
  private static final ClassValue<Counter> COUNTERS = new ClassValue<>() {
    @Override
    protected Counter computeValue(Class<?> type) {
      return new Counter(type);
    }
  };

  /** Classes lately found to have a hash of their own. Most keys are of those, and asking a ClassValue is slow. */
  private static final @Nullable Class<?>[] HASHED_BY_VALUE = new Class<?>[256];

  private static long run;

  private IdentityHashes() {}

  static void beginRun() {
    run++;
  }

  static void assign(Object object, boolean evenIfHashCodeIsOverridden) {
    int slot = object.getClass().getName().hashCode() & (HASHED_BY_VALUE.length - 1);
    if ((!evenIfHashCodeIsOverridden && HASHED_BY_VALUE[slot] == object.getClass()) || ObjectHeaders.hasHash(object)) {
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
        } else if (!counter.hashesByIdentity) {
          HASHED_BY_VALUE[slot] = object.getClass();
        }
      } finally {
        Hooks.running = simulated;
      }
    }
  }

  private static void write(Object object, long source) {
    ObjectHeaders.setHash(object, Choices.scramble(source));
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
