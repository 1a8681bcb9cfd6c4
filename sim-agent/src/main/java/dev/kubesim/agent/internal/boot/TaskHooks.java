package dev.kubesim.agent.internal.boot;

/** Futures that fail, and whether anybody looks. */
public abstract class TaskHooks {
  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static TaskHooks installed;

  public static void read(Object future) {
    if (Hooks.inside()) {
      installed.wasRead(future);
    }
  }

  /** A task has thrown, and its future is about to keep the exception. */
  public abstract void failed(Object future, Throwable cause);

  public abstract void wasRead(Object future);
}
