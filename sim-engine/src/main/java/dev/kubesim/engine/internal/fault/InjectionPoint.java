package dev.kubesim.engine.internal.fault;

/**
 * A moment in a run that a fault's trigger can count.
 *
 * @param afterSteps how many steps had been taken
 * @param leading whether the process held a Lease
 */
public record InjectionPoint(Sort sort, int afterSteps, boolean leading) {
  /** What was happening. */
  public enum Sort {
    WATCH_EVENT, READ,
    /** A create or a delete. */
    WRITE,
    /** An update or a patch. */
    EDIT,
    /** A call of a fake. */
    CALL
  }

  public boolean isRequest() {
    return sort == Sort.READ || isWrite();
  }

  public boolean isWrite() {
    return sort == Sort.WRITE || sort == Sort.EDIT;
  }
}
