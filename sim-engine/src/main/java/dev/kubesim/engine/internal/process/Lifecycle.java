package dev.kubesim.engine.internal.process;

/** Hears of each life of a replica. */
public interface Lifecycle {
  Lifecycle UNOBSERVED = new Lifecycle() {};

  default void started() {}

  /** {@code byItself} is false if a fault or a step brought the end about. */
  default void ended(int status, boolean byItself) {}

  default void cannotStart(String why) {}
}
