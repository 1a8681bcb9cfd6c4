package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.util.List;
import java.util.Optional;

/** The API server refuses connections, for less time than a client's retries take, and all watches break. */
final class Outage implements ClusterFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.OUTAGE, Draws.atRequestOrTime(afterSteps, choices),
        choices.between(Draws.SECOND, Draws.BRIEF), choices);
  }

  @Override
  public String needs() {
    return "a controller that is running";
  }

  @Override
  public boolean changesTheCluster() {
    return false;
  }

  @Override
  public Optional<Strike> strike(Fault fault, FaultContext context) {
    return Optional.of(new Strike.Act("takes the API server away for " + Phrases.seconds(fault.duration()),
        () -> context.takeServerAway(fault.duration(), FaultContext.RECONNECTING), Healing.BY_ITSELF));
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
