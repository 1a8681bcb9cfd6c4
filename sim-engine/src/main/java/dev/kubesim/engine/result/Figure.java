package dev.kubesim.engine.result;

/** What is measured of the controllers under test in each run. A time is in virtual nanoseconds. */
public enum Figure {
  RECONCILES("reconciles", "reconciles"),
  FAILED_RECONCILES("failedReconciles", "failed reconciles"),
  REQUESTS("requests", "requests"),
  WRITES("writes", "writes"),
  CONFLICTS("conflicts", "conflicts"),
  NO_OP_WRITES("noOpWrites", "writes that changed nothing"),
  QUEUE_DEPTH("queueDepth", "greatest queue depth"),
  QUEUE_WAIT("queueWait", "longest queue wait"),
  TIME_TO_CONVERGE("timeToConverge", "time to converge");

  private final String label;
  private final String words;

  Figure(String label, String words) {
    this.label = label;
    this.words = words;
  }

  /** The name in scenario files and JSON. */
  public String label() {
    return label;
  }

  public String words() {
    return words;
  }

  public boolean isTime() {
    return this == QUEUE_WAIT || this == TIME_TO_CONVERGE;
  }
}
