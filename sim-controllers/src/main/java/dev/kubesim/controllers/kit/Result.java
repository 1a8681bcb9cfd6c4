package dev.kubesim.controllers.kit;

import java.time.Duration;

/** How a reconcile ended, which decides when its key is next worked on if nothing changes before then. */
public sealed interface Result {
  /** Not until something changes. */
  Result DONE = new Done();
  /** After a back-off, and it counts as an error. */
  Result FAILED = new Retry(true);
  /** After a back-off, though nothing went wrong. */
  Result REQUEUE = new Retry(false);

  /** {@link #DONE} if the work succeeded, and otherwise {@link #FAILED}. */
  static Result doneIf(boolean succeeded) {
    return succeeded ? DONE : FAILED;
  }

  /** See {@link #DONE}. */
  record Done() implements Result {}

  /** See {@link #FAILED} and {@link #REQUEUE}. */
  record Retry(boolean failed) implements Result {}

  /** After a given delay. Earlier failures are forgotten. */
  record RequeueAfter(Duration delay) implements Result {}
}
