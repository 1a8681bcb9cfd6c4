package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.trace.Actor;

/**
 * A moment in a run that a fault's trigger can count.
 *
 * @param afterSteps how many steps had been taken
 * @param leading whether the process held a Lease
 * @param afterEvent the last event of the trace by then
 * @param resourceVersion of a watch event's object; else 0
 */
public record InjectionPoint(Sort sort, int afterSteps, boolean leading, Actor actor, int afterEvent,
    long resourceVersion) {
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
