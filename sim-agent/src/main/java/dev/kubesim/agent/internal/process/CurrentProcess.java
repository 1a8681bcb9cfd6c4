package dev.kubesim.agent.internal.process;

import java.util.function.Supplier;

/** How the topics find the calling thread's process, which only the scheduler knows. */
public final class CurrentProcess {
  private static Supplier<ProcessContext> lookup = () -> {
    throw new IllegalStateException("no process has started");
  };

  private CurrentProcess() {}

  public static void findWith(Supplier<ProcessContext> scheduler) {
    lookup = scheduler;
  }

  static ProcessContext get() {
    return lookup.get();
  }
}
