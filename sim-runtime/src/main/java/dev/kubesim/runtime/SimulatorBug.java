package dev.kubesim.runtime;

/** One of kubesim's own invariants broke. It is never the fault of the code under test. */
public final class SimulatorBug extends RuntimeException {
  public SimulatorBug(String message) {
    super(message);
  }

  public SimulatorBug(String message, Throwable cause) {
    super(message, cause);
  }
}
