package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;

/** The API server refuses connections for longer than the Java Operator SDK goes on retrying a reconcile. */
final class ExtendedOutage extends LastingOutage {
  /** The SDK's first attempt and five more take 141 s, with fabric8's retries in each. */
  private static final Duration SHORTEST = Duration.ofMinutes(3);

  ExtendedOutage() {
    super(FaultKind.EXTENDED_OUTAGE, SHORTEST, Duration.ofMinutes(10));
  }
}
