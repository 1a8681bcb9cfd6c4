package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.scenario.FaultKind;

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

  public boolean countsFor(FaultKind kind) {
    return switch (kind) {
      case WATCH_DELAY, WATCH_CUT, WATCH_CLOSE, WATCH_STALL, WATCH_EXPIRY, SILENT_EXPIRY -> sort == Sort.WATCH_EVENT;
      case CONFLICT -> sort == Sort.EDIT;
      case LOST_REPLY, LATE_REQUEST -> isWrite();
      case THROTTLE, SERVER_ERROR, TIMEOUT -> isRequest();
      case FAKE_DELAY, FAKE_ERROR, FAKE_LOST_REPLY -> sort == Sort.CALL;
      case FAILOVER -> leading && sort != Sort.WATCH_EVENT;
      case CRASH, OUTAGE, RECREATE, SHUTDOWN, ROLLING_UPGRADE, POD_FAILURE, NODE_FAILURE, STALE_LIST, PAUSE,
          CLOCK_SKEW ->
        sort != Sort.WATCH_EVENT;
    };
  }
}
