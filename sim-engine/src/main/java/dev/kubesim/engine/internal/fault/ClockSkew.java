package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A process's time of day moves, either way. */
final class ClockSkew implements ProcessFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.CLOCK_SKEW, Draws.atRequestOrTime(afterSteps, choices),
        choices.between(Duration.ofSeconds(5), Duration.ofMinutes(1)), choices);
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    boolean ahead = fault.victim() / context.replicas().size() % 2 == 0;
    return new Strike.Act(
        "sets the clock of " + victim.name() + " " + Phrases.seconds(fault.duration()) + (ahead ? " ahead" : " back"),
        () -> victim.instance().skewClock(ahead ? fault.duration() : fault.duration().negated()),
        new Healing.AtTheEnd(() -> victim.instance().skewClock(Duration.ZERO)));
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.empty();
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
