package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A process is frozen, for its Lease's duration on top if it holds one. */
final class Pause implements ProcessFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.PAUSE, Draws.atRequestOrTime(afterSteps, choices),
        choices.acrossScales(Draws.SECOND, Duration.ofSeconds(30)), choices);
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    Duration pause = fault.duration().plus(context.leadership().leaseDurationOf(victim.actor()).orElse(Duration.ZERO));
    return new Strike.Act("pauses " + victim.name() + " for " + Phrases.seconds(pause),
        () -> victim.replica().pause(pause), Healing.BY_ITSELF);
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
