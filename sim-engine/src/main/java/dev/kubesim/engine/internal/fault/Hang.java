package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.util.List;
import java.util.Optional;

/** A request has no effect, and no answer until the server's own time-out. Most clients have given up by then. */
final class Hang implements RequestFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.HANG, Draws.atRequest(afterSteps, choices), Timeout.SERVERS_OWN, choices);
  }

  @Override
  public Frequency frequency() {
    return Frequency.inARun(1);
  }

  @Override
  public boolean strikesAt(InjectionPoint point) {
    return point.isRequest();
  }

  @Override
  public String needs() {
    return "a controller that makes requests";
  }

  @Override
  public String describe(Fault fault, String request) {
    return "leaves " + request + " unanswered for " + Phrases.seconds(fault.duration());
  }

  @Override
  public Interference.Fate strike(Fault fault) {
    return new Interference.Fate.Refused(Timeout.RESPONSE, fault.duration());
  }

  @Override
  public Healing healing(Fault fault) {
    return new Healing.Outwaited(fault.duration());
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Draws.aimed(FaultKind.HANG, trigger, Timeout.SERVERS_OWN);
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
