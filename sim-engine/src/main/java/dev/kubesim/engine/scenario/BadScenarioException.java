package dev.kubesim.engine.scenario;

/** The scenario cannot be run as written. The message names the file, the line and the cause. */
public final class BadScenarioException extends RuntimeException {
  private final Origin origin;
  private final String problem;

  public BadScenarioException(Origin origin, String problem) {
    super(origin + ": " + problem);
    this.origin = origin;
    this.problem = problem;
  }

  /** Where the mistake is. */
  public Origin origin() {
    return origin;
  }

  /** The message without the origin. */
  public String problem() {
    return problem;
  }
}
