package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.plan.Fault;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A process is killed, and started again under the same name. */
final class Crash implements ProcessFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return new Fault.Crash(Draws.atRequestOrTime(afterSteps, choices), Draws.moment(choices), Draws.victim(choices),
        choices.acrossScales(Draws.TENTH, Duration.ofSeconds(10)));
  }

  @Override
  public Frequency frequency() {
    return Frequency.inARun(3);
  }

  @Override
  public Fault.Moment moment(Fault fault) {
    return ((Fault.Crash) fault).moment();
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    return new Strike.Act("crashes " + victim.name() + victim.when(),
        () -> victim.replica().restart(((Fault.Crash) fault).downtime()), Healing.BY_ITSELF);
  }

  @Override
  public Optional<Fault> aimedAtStep(int step) {
    return Optional
        .of(new Fault.Crash(new Fault.Trigger(step, 0, Duration.ZERO), Fault.Moment.AFTER_REPLY, 0, Draws.UNSEEN));
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.of(new Fault.Crash(trigger, Fault.Moment.BEFORE_REPLY, 0, Draws.SECOND));
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
