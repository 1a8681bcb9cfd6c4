package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A process dies, and its write lands some time later. */
final class LateRequest implements ProcessFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.LATE_REQUEST, Draws.atRequest(afterSteps, choices),
        choices.acrossScales(Draws.SECOND, Duration.ofSeconds(30)), choices);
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
  public Fault.Moment moment(Fault fault) {
    return Fault.Moment.BEFORE_REQUEST;
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    String held =
        victim.sent().isEmpty() ? "" : ", and holds its " + victim.sent() + " for " + Phrases.seconds(fault.duration());
    return new Strike.Act("crashes " + victim.name() + held, () -> victim.replica().restart(Replica.SHORTEST_START),
        Healing.BY_ITSELF);
  }

  @Override
  public Interference.Fate fateOfRequest(Fault fault) {
    return new Interference.Fate.Lingers(fault.duration());
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.LATE_REQUEST, trigger, Draws.UNSEEN);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
