package dev.kubesim.agent.internal.process;

import dev.kubesim.agent.internal.boot.Hooks;
import org.jspecify.annotations.Nullable;

/** Lets a simulated thread do the simulation's own work, for which every hook behaves as the JDK would. */
public final class Unsimulated {
  private Unsimulated() {}

  /** Runs {@code work}, which must not block, on any thread. */
  public static <T extends @Nullable Object, E extends Exception> T call(Work<T, E> work) throws E {
    if (!Hooks.inside()) {
      return work.call();
    }
    Thread simulated = Hooks.running;
    int fuel = Hooks.fuel;
    Hooks.running = null;
    try {
      return work.call();
    } finally {
      Hooks.running = simulated;
      Hooks.fuel = fuel;
    }
  }

  /** Something to do outside the simulation. */
  @FunctionalInterface
  public interface Work<T extends @Nullable Object, E extends Exception> {
    T call() throws E;
  }
}
