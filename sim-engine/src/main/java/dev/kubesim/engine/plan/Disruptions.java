package dev.kubesim.engine.plan;

import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;

/** How the faults outside the default mix are drawn. Their durations keep the standard ones survivable. */
final class Disruptions {
  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration TENTH = Duration.ofMillis(100);

  private Disruptions() {}

  static Fault draw(FaultKind kind, int phase, Choices choices) {
    Fault.Trigger trigger = switch (kind) {
      case WATCH_CUT, WATCH_CLOSE, WATCH_STALL, WATCH_EXPIRY, SILENT_EXPIRY -> Planner.atEvent(phase, 30, choices);
      case FAKE_DELAY, FAKE_ERROR, FAKE_LOST_REPLY -> Planner.atEvent(phase, 6, choices);
      case THROTTLE, SERVER_ERROR, TIMEOUT, LOST_REPLY, LATE_REQUEST -> Planner.atEvent(phase, 16, choices);
      default -> Planner.atRequestOrTime(phase, choices);
    };
    Duration duration = switch (kind) {
      // Within the 10 s that fabric8 waits for a reply, and that a leader has to renew its Lease.
      case TIMEOUT, OUTAGE, FAKE_DELAY -> choices.between(SECOND, Duration.ofSeconds(5));
      case WATCH_STALL -> choices.between(Planner.LONGEST_WATCH_DELAY, Duration.ofSeconds(20));
      case WATCH_EXPIRY, SILENT_EXPIRY, SHUTDOWN, ROLLING_UPGRADE ->
        choices.acrossScales(TENTH, Duration.ofSeconds(10));
      case RECREATE -> choices.acrossScales(TENTH, SECOND);
      // Short ones go unnoticed, and long ones outlast the five minutes for which Pods tolerate them.
      case NODE_FAILURE -> choices.acrossScales(Duration.ofSeconds(20), Duration.ofMinutes(10));
      case LATE_REQUEST, PAUSE, STALE_LIST -> choices.acrossScales(SECOND, Duration.ofSeconds(30));
      case CLOCK_SKEW -> choices.between(Duration.ofSeconds(5), Duration.ofMinutes(1));
      default -> Duration.ZERO;
    };
    return new Fault.Disruption(kind, trigger, choices.below(1000), duration);
  }
}
