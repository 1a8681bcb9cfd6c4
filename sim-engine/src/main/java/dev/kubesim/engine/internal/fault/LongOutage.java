package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;

/** The API server refuses connections for longer than a client retries, and than a leader may go without renewing. */
final class LongOutage extends LastingOutage {
  /**
   * fabric8's elector notices its deadline only after a renewal's 19 s of retries, and may spend as long again on
   * releasing the Lease. After a shorter outage it could still be leading when a rival takes over.
   */
  private static final Duration SHORTEST = Duration.ofSeconds(45);

  LongOutage() {
    super(FaultKind.LONG_OUTAGE, SHORTEST, Duration.ofMinutes(1));
  }
}
