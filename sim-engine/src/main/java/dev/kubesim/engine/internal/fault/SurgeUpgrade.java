package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** As {@link RollingUpgrade}, but old and new overlap with no Lease too, as they do in a Deployment by default. */
final class SurgeUpgrade implements ProcessFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.SURGE_UPGRADE, Draws.atRequestOrTime(afterSteps, choices),
        choices.between(Draws.SECOND, Duration.ofSeconds(30)), choices);
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    return RollingUpgrade.replace(victim, true, fault.duration(), context);
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.SURGE_UPGRADE, trigger, Draws.UNSEEN);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return Draws.shortened(fault, Draws.SECOND, Draws.UNSEEN);
  }
}
