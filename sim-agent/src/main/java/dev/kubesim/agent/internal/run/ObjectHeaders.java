package dev.kubesim.agent.internal.run;

import jdk.internal.misc.Unsafe;

/**
 * Reads and writes the identity hash in an object's header.
 *
 * <p>While an object's monitor is inflated, the header points at the monitor, whose first word holds what the header
 * did. When a monitor is inflated and deflated depends on real time, so a hash must be the same in both places.
 */
final class ObjectHeaders {
  private static final Unsafe UNSAFE = Unsafe.getUnsafe();
  private static final int HASH_SHIFT = 11;
  private static final long HASH_MASK = 0x7fff_ffffL;
  private static final long LOCK_MASK = 0b11;
  private static final long FAST_LOCKED = 0b00;
  private static final long UNLOCKED = 0b01;
  private static final long INFLATED = 0b10;

  /** Not a constant, so that the JIT treats the header as any other memory. */
  @SuppressWarnings("FieldCanBeFinal")
  private static long headerOffset;
  /** False on a JVM that keeps its monitors in a table, as with compact headers. */
  private static boolean monitorsHoldHeaders;

  private ObjectHeaders() {}

  @SuppressWarnings({"WaitNotInLoop", "StaticGuardedByInstance"}) // The lock guards nothing; a wait inflates it.
  static void verifyLayout() {
    Object probe = new Object();
    long hashed = System.identityHashCode(probe);
    synchronized (probe) {
      long locked = UNSAFE.getLongVolatile(probe, headerOffset);
      require(hashIn(locked) == hashed && (locked & LOCK_MASK) == FAST_LOCKED);
      try {
        probe.wait(1);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
      long inflated = UNSAFE.getLongVolatile(probe, headerOffset);
      require((inflated & LOCK_MASK) == INFLATED);
      monitorsHoldHeaders = hashIn(inflated) != hashed;
      require(hashIn(header(probe)) == hashed);
    }
  }

  static boolean hasHash(Object object) {
    return hashIn(header(object)) != 0;
  }

  /** Takes the hash from the low bits of {@code bits}. An object that has a hash keeps it. */
  static void setHash(Object object, long bits) {
    long hash = Math.max(1, bits & HASH_MASK) << HASH_SHIFT;
    // Looks again after each write, since the monitor may have been deflated just before it.
    while (!hasHash(object)) {
      long header = UNSAFE.getLongVolatile(object, headerOffset);
      if (pointsAtMonitor(header)) {
        long monitor = header & ~LOCK_MASK;
        long held = UNSAFE.getLongVolatile(null, monitor);
        if ((held & LOCK_MASK) == UNLOCKED && hashIn(held) == 0) {
          UNSAFE.compareAndSetLong(null, monitor, held, held | hash);
        }
      } else if (hashIn(header) == 0) {
        UNSAFE.compareAndSetLong(object, headerOffset, header, header | hash);
      }
    }
  }

  private static long header(Object object) {
    long header = UNSAFE.getLongVolatile(object, headerOffset);
    while (pointsAtMonitor(header)) {
      long held = UNSAFE.getLongVolatile(null, header & ~LOCK_MASK);
      long again = UNSAFE.getLongVolatile(object, headerOffset);
      if (again == header) {
        return held;
      }
      header = again;
    }
    return header;
  }

  private static boolean pointsAtMonitor(long header) {
    return monitorsHoldHeaders && (header & LOCK_MASK) == INFLATED;
  }

  private static long hashIn(long header) {
    return (header >>> HASH_SHIFT) & HASH_MASK;
  }

  private static void require(boolean known) {
    if (!known) {
      throw new IllegalStateException("object headers have an unknown layout");
    }
  }
}
