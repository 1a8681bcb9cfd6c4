package dev.kubesim.agent.internal.boot;

import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The points at which a thread may be set aside although it could go on. Each has a number, its site: a hash of where
 * it is, with the flags below.
 */
public abstract class SwitchHooks {
  /** It is in a shared library. */
  public static final int IN_LIBRARY = 1;
  /** A call follows that looks at what a collection holds. */
  public static final int READS = 2;
  /** A call follows that may add to a collection, or remove from it. */
  public static final int WRITES = 4;
  /** The thread only looks for others here, and is never set aside. */
  public static final int GOES_ON = 8;
  public static final int FLAG_BITS = 4;

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static SwitchHooks installed;

  /** False in a run whose threads switch only where they block. */
  public static boolean enabled;

  /** Before a lock, or a call of a class that is meant for several threads. */
  public static void point(int site) {
    if (enabled) {
      arrive(null, site);
    }
  }

  /** Before a call of something that may be a collection which is not thread-safe. */
  public static void beforeCall(@Nullable Object receiver, int site) {
    if (enabled) {
      arrive(receiver, site);
    }
  }

  public static void afterWrite(int site) {
    if (enabled) {
      leave(site);
    }
  }

  @DontInline
  private static void arrive(@Nullable Object receiver, int site) {
    if (Hooks.inside() && Hooks.oneTimeDepth == 0) {
      installed.reach(receiver, site);
    }
  }

  @DontInline
  private static void leave(int site) {
    if (Hooks.inside()) {
      installed.wrote(site);
    }
  }

  /** May let other threads run first, and may let time pass. */
  public abstract void reach(@Nullable Object receiver, int site);

  /** The call at a site that {@link #WRITES} has returned. */
  public abstract void wrote(int site);
}
