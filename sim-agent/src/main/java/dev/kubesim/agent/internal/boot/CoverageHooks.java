package dev.kubesim.agent.internal.boot;

import jdk.internal.vm.annotation.DontInline;

/** The probes in an application's code. */
public abstract class CoverageHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static CoverageHooks installed;

  /** By probe, whether this run has reached it. It has room for a probe before any code uses that. */
  public static boolean[] reached = new boolean[0];

  public static void probe(int number) {
    if (!reached[number] || Hooks.oneTimeDepth != 0) {
      first(number);
    }
  }

  @DontInline
  private static void first(int number) {
    if (Hooks.inside() && Hooks.oneTimeDepth == 0) {
      installed.reach(number);
    } else {
      installed.reachOutside(number);
    }
  }

  /** The running thread is at a probe that is not marked as reached. */
  public abstract void reach(int number);

  /** A thread is at a probe, in work that is no process's own. */
  public abstract void reachOutside(int number);
}
