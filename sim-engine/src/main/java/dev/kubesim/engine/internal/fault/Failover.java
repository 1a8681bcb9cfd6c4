package dev.kubesim.engine.internal.fault;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The holder of a Lease is killed, or lives on with no network. */
final class Failover implements ProcessFault, Aftermath {
  /** A cut-off leader that has not exited this long after its Lease ran out is killed, as by a liveness probe. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Map<String, ReturningLeader> returningLeaders = new HashMap<>();

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return new Fault.Failover(Draws.atRequestOrTime(afterSteps, choices), Draws.moment(choices), choices.chance(0.5),
        choices.chance(0.5), choices.between(Draws.SECOND, Duration.ofSeconds(10)));
  }

  @Override
  public boolean strikesOnlyLeaders() {
    return true;
  }

  @Override
  public String needs() {
    return "a controller that holds a Lease";
  }

  @Override
  public Fault.Moment moment(Fault fault) {
    return ((Fault.Failover) fault).moment();
  }

  @Override
  public Strike strike(Fault fault, Victim victim, FaultContext context) {
    Fault.Failover failover = (Fault.Failover) fault;
    Duration lease = context.leadership().leaseDurationOf(victim.actor()).orElse(Duration.ZERO);
    String leader = "the leader, " + victim.name() + victim.when();
    if (failover.cutOff()) {
      return new Strike.Act("cuts off " + leader, () -> {
        victim.instance().cutOff();
        context.after(lease.plus(PATIENCE),
            () -> context.replicaOf(victim.actor()).ifPresent(stubborn -> stubborn.restart(failover.downtime())));
      }, Healing.BY_ITSELF);
    }
    return new Strike.Act("kills " + leader, () -> {
      victim.replica().restart(lease.plus(failover.downtime()));
      if (failover.racesBack()) {
        returningLeaders.put(victim.actor().controller(), new ReturningLeader(context, fault, victim.replica()));
      }
    }, Healing.BY_ITSELF);
  }

  @Override
  public boolean holdsLeaseRequest(Actor actor, boolean writes, Runnable landing) {
    ReturningLeader returning = returningLeaders.get(actor.controller());
    return returning != null && returning.holds(actor, writes, landing);
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.of(new Fault.Failover(trigger, Fault.Moment.BEFORE_REPLY, false, true, Draws.UNSEEN));
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
