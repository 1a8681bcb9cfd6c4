package dev.kubesim.engine.internal.process;

/** Starts the lives of replicas. */
@FunctionalInterface
public interface Launcher {
  /** Starts the replica's program, as the actor that {@link Replica#beginLife} gives. */
  Instance launch(Replica replica) throws Unstartable;
}
