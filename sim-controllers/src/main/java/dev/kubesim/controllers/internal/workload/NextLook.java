package dev.kubesim.controllers.internal.workload;

import dev.kubesim.controllers.kit.Result;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The earliest moment at which a workload needs another look although nothing has changed. */
public final class NextLook {
  private final Scheduler clock;
  private Optional<Instant> earliest = Optional.empty();

  public NextLook(Scheduler clock) {
    this.clock = clock;
  }

  public void at(Instant moment) {
    earliest = earliest.filter(moment::isAfter).or(() -> Optional.of(moment));
  }

  public void after(Duration delay) {
    at(clock.instant().plus(delay));
  }

  /** {@code result}, unless that would let the moment pass. */
  public Result applyTo(Result result) {
    if (earliest.isEmpty() || !result.equals(Result.DONE)) {
      return result;
    }
    Duration left = Duration.between(clock.instant(), earliest.get());
    // Anyone can write a time into a status, and the clock counts nanoseconds in 64 bits.
    return left.toDays() > 365 * 100 ? result : new Result.RequeueAfter(left.isNegative() ? Duration.ZERO : left);
  }
}
