package dev.kubesim.engine;

import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.engine.internal.jvm.Probe;

/** Gives a controller's factory the scenario's fakes. */
public final class Fakes {
  private Fakes() {}

  /** The calling process's client for the fake of this interface. */
  public static <T> T get(Class<T> type) {
    return type.cast(SimProcess.current().flatMap(process -> process.attachment(Probe.class))
        .orElseThrow(() -> new IllegalStateException("fakes exist only inside a simulated controller")).fake(type));
  }
}
