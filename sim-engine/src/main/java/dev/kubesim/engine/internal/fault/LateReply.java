package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A write takes effect, and its reply comes only after the 10 s that fabric8 waits for one. */
final class LateReply implements RequestFault {
  private static final Duration SHORTEST = Duration.ofSeconds(15);

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.LATE_REPLY, Draws.atRequest(afterSteps, choices),
        choices.between(SHORTEST, Duration.ofSeconds(30)), choices);
  }

  @Override
  public Frequency frequency() {
    return Frequency.inARun(1);
  }

  @Override
  public boolean strikesAt(InjectionPoint point) {
    return point.isWrite();
  }

  @Override
  public String needs() {
    return "a controller that writes";
  }

  @Override
  public String describe(Fault fault, String request) {
    return "delays the reply to " + request + " by " + Phrases.seconds(fault.duration());
  }

  @Override
  public Interference.Fate strike(Fault fault) {
    return new Interference.Fate.AnswersLate(fault.duration());
  }

  @Override
  public Healing healing(Fault fault) {
    return new Healing.Outwaited(fault.duration());
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.LATE_REPLY, trigger, SHORTEST);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
