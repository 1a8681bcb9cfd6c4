package dev.kubesim.agent.internal.boot;

import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** What every topic asks: whether the calling thread is a simulated one, and how long it may still run. */
public final class Hooks {
  private static final int LONGEST_FRAMEWORK_LOOP = 0xffff;

  /** The one simulated thread that is running. Other threads may read a stale value, but never themselves. */
  public static @Nullable Thread running;

  /** How many more loop iterations the running thread may make before it must let others run. */
  public static int fuel = Integer.MAX_VALUE;

  /** How many methods the running thread is in whose results a shared library keeps for all later runs. */
  public static int oneTimeDepth;

  private Hooks() {}

  public static boolean inside() {
    return Thread.currentThread() == running;
  }

  /** As {@link #inside}, leaving out the JVM's one-time work, whose effects must not belong to any one run. */
  public static boolean insideProcess() {
    return inside() && !ThreadHooks.installed.isOneTimeWork();
  }

  /** Makes every hook behave as the JDK would on the running thread, until {@link #resume}. It must not block. */
  public static void suspend() {
    running = null;
  }

  public static void resume() {
    running = Thread.currentThread();
  }

  /** {@code change} is 1 on entering such a method, and -1 on leaving it. */
  public static void oneTime(int change) {
    if (inside()) {
      oneTimeDepth += change;
    }
  }

  public static void loop() {
    if (--fuel < 0) {
      checkpoint();
    }
  }

  /**
   * As {@link #loop}, for a framework, with the number of iterations that one call of one method has made. Only a busy
   * wait makes so many, so what the rest of a framework's work comes to never moves a thread's preemption.
   */
  public static void frameworkLoop(int iterations) {
    if ((iterations & LONGEST_FRAMEWORK_LOOP) == 0) {
      outOfFuel();
    }
  }

  public static void checkpoint() {
    if (fuel < 0) {
      outOfFuel();
    }
  }

  /** The first compiler would otherwise copy all of this into every method of the application. */
  @DontInline
  private static void outOfFuel() {
    if (inside()) {
      ThreadHooks.installed.outOfFuel();
    }
  }
}
