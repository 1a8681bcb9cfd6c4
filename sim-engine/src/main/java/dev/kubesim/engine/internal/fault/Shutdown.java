package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A process gets SIGTERM, and is started again once it has exited. */
final class Shutdown implements ProcessFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.SHUTDOWN, Draws.atRequestOrTime(afterSteps, choices),
        choices.acrossScales(Draws.TENTH, Duration.ofSeconds(10)), choices);
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    return new Strike.Act("asks " + victim.name() + " to shut down", () -> victim.replica().terminate(fault.duration()),
        Healing.BY_ITSELF);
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
