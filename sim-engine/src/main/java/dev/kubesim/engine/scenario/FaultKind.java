package dev.kubesim.engine.scenario;

/** The faults that a scenario can ask for. */
public enum FaultKind {
  WATCH_DELAY("watchDelay"), CONFLICT("conflict"), CRASH("crash"), FAILOVER("failover");

  private final String label;

  FaultKind(String label) {
    this.label = label;
  }

  /** The name in scenario files and reports. */
  public String label() {
    return label;
  }
}
