package dev.kubesim.controllers.internal.kit;

import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Timestamps;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;

/** What one reconcile takes the time to be, and the earliest moment that it has found itself waiting for. */
public final class ReconcileClock {
  /** Keeps sums of times and whole seconds from a manifest clear of overflow. */
  private static final long MOST_SECONDS = Duration.ofDays(36_500).toSeconds();

  private final Scheduler clock;
  private final Instant now;
  private Instant next = Instant.MAX;

  public ReconcileClock(Scheduler clock) {
    this.clock = clock;
    this.now = clock.instant();
  }

  public Instant now() {
    return now;
  }

  /** The time as objects carry it. */
  public String stamp() {
    return Timestamps.format(now);
  }

  /** Whether {@code moment} has come. If not, the reconcile will be run again by then. */
  public boolean reached(Instant moment) {
    if (moment.isAfter(now) && moment.isBefore(next)) {
      next = moment;
    }
    return !moment.isAfter(now);
  }

  public boolean reached(Instant start, long secondsLater) {
    return reached(start.plusSeconds(Math.max(0, Math.min(secondsLater, MOST_SECONDS))));
  }

  public Result result() {
    return next.equals(Instant.MAX) ? Result.DONE : new Result.RequeueAfter(Duration.between(clock.instant(), next));
  }

  /** After a conditional write, a conflict means that the watch is about to bring a newer object. */
  public Result resultAfter(Reply write) {
    return write.okOrGone() || write.conflict() ? result() : Result.FAILED;
  }
}
