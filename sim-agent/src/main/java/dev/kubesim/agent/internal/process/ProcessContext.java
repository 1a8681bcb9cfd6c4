package dev.kubesim.agent.internal.process;

import dev.kubesim.agent.internal.ProcessListener;
import dev.kubesim.agent.internal.ProcessSpec;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.util.function.Function;

/** A process, as the topics that answer its hooks see it. */
public interface ProcessContext {
  /** The process of the calling thread, which must be a simulated one. */
  static ProcessContext current() {
    return CurrentProcess.get();
  }

  String name();

  ProcessSpec spec();

  ProcessListener listener();

  EventLoop loop();

  boolean isAlive();

  /** The start of one of the process's random streams. */
  Choices choices(String stream);

  /** What a topic keeps for this process, which {@code create} makes on first use. */
  <T> T topic(Class<T> type, Function<ProcessContext, T> create);

  /** Runs {@code action} on the event loop once the process has died, by whatever cause. */
  void atDeath(Runnable action);

  /** Runs {@code action} on a thread of the process after its shutdown hooks, before those that were given earlier. */
  void atExit(Runnable action);

  /** Adds to the process's log, if it is alive. */
  void log(byte[] bytes);

  /** Reports that the calling thread did something that cannot be simulated. */
  void unsupported(String what);
}
