package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A process is replaced by one with another name. A Deployment follows its own strategy. With none, old and new overlap
 * only where a Lease keeps them apart.
 */
final class RollingUpgrade implements ProcessFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.ROLLING_UPGRADE, Draws.atRequestOrTime(afterSteps, choices),
        choices.acrossScales(Draws.TENTH, Duration.ofSeconds(10)), choices);
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    boolean elects = context.leadership().holdings().stream()
        .anyMatch(holding -> holding.holder().controller().equals(victim.actor().controller()));
    return replace(victim, elects, fault.duration(), context);
  }

  /** If they {@code overlap}, the old process is asked to stop only {@code lead} after the new one has started. */
  static Strike replace(Victim victim, boolean overlap, Duration lead, FaultContext context) {
    Replica old = victim.replica();
    Controller.Deployment deployment = old.program().controller().deployment().orElse(null);
    if (deployment != null) {
      return new Strike.Request("restarts the rollout of Deployment " + deployment.name(),
          Deployments.rollOut(deployment, "kubectl.kubernetes.io/restartedAt", context.instant().toString()),
          Healing.BY_ITSELF);
    }
    Replica next = old.successor(overlap);
    context.replicas().add(next);
    return new Strike.Act(
        "replaces " + victim.name() + " with " + next.name() + (overlap ? ", which starts first" : ""),
        () -> old.retire(overlap ? lead : Duration.ZERO, () -> {
          context.replicas().remove(old);
          next.release();
        }), Healing.BY_ITSELF);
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
