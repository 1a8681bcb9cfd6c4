package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What definitions have in common in drawing and shrinking their faults. */
final class Draws {
  static final Duration MILLISECOND = Duration.ofMillis(1);
  static final Duration TENTH = Duration.ofMillis(100);
  static final Duration SECOND = Duration.ofSeconds(1);
  /** Outlasts the gap between the steps of an aimed plan, so that what a step changes can go unseen. */
  static final Duration UNSEEN = Duration.ofSeconds(5);
  /** Within the 10 s that fabric8 waits for a reply, and that a leader has to renew its Lease. */
  static final Duration BRIEF = Duration.ofSeconds(5);

  private Draws() {}

  static Fault.Trigger atWatchEvent(int afterSteps, Choices choices) {
    return atOneOf(30, afterSteps, choices);
  }

  static Fault.Trigger atRequest(int afterSteps, Choices choices) {
    return atOneOf(16, afterSteps, choices);
  }

  static Fault.Trigger atCall(int afterSteps, Choices choices) {
    return atOneOf(6, afterSteps, choices);
  }

  static Fault.Trigger atRequestOrTime(int afterSteps, Choices choices) {
    return choices.chance(0.7)
        ? atOneOf(24, afterSteps, choices)
        : new Fault.Trigger(afterSteps, 0, choices.acrossScales(MILLISECOND, Duration.ofSeconds(10)));
  }

  /** At one of the {@code first} points that the fault can strike at. */
  static Fault.Trigger atOneOf(int first, int afterSteps, Choices choices) {
    return new Fault.Trigger(afterSteps, Planner.ordinal(first, choices), Duration.ZERO);
  }

  static Fault.Moment moment(Choices choices) {
    return choices.oneOf(List.of(Fault.Moment.values()));
  }

  static int victim(Choices choices) {
    return choices.below(1000);
  }

  static Fault disruption(FaultKind kind, Fault.Trigger trigger, Duration duration, Choices choices) {
    return new Fault.Disruption(kind, trigger, victim(choices), duration);
  }

  static Optional<Fault> aimed(FaultKind kind, Fault.Trigger trigger, Duration duration) {
    return Optional.of(new Fault.Disruption(kind, trigger, 0, duration));
  }

  /** The same fault with each of these durations that is shorter than its own. */
  static List<Fault> shortened(Fault fault, Duration... durations) {
    return Stream.of(durations).filter(duration -> duration.compareTo(fault.duration()) < 0)
        .<Fault>map(duration -> new Fault.Disruption(fault.kind(), fault.trigger(), fault.victim(), duration)).toList();
  }

  static <T> Optional<T> pick(Fault fault, List<T> candidates) {
    return candidates.isEmpty() ? Optional.empty() : Optional.of(candidates.get(fault.victim() % candidates.size()));
  }
}
