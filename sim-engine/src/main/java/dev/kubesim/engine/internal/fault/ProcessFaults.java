package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.internal.network.Errand;
import dev.kubesim.engine.internal.process.Deployments;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The faults that strike a controller's process. */
final class ProcessFaults {
  /** A cut-off leader that has not exited this long after its Lease ran out is killed, as by a liveness probe. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  /** How far a server that gave a stale list lags at first. */
  private static final Duration CATCHING_UP = Duration.ofSeconds(5);

  /** A replica whose next life, which ends no sooner than {@code untilNanos}, first talks to a lagging server. */
  private record Lag(long version, long untilNanos) {}

  private final World world;
  private final List<Replica> replicas;
  private final Leadership leadership;
  private final Map<String, Lag> lags = new HashMap<>();
  private final Map<String, ReturningLeader> returningLeaders = new HashMap<>();
  private boolean healed;

  ProcessFaults(World world, List<Replica> replicas, Leadership leadership) {
    this.world = world;
    this.replicas = replicas;
    this.leadership = leadership;
  }

  void heal() {
    healed = true;
    replicas.forEach(replica -> replica.instance().ifPresent(instance -> instance.skewClock(Duration.ZERO)));
  }

  boolean canStrike(FaultKind kind, Actor actor) {
    return kind != FaultKind.FAILOVER || leadership.leaseDurationOf(actor).isPresent();
  }

  boolean holdsLeaseRequest(Actor actor, boolean writes, Runnable landing) {
    ReturningLeader returning = returningLeaders.get(actor.controller());
    return returning != null && returning.holds(actor, writes, landing);
  }

  /** Gives false if no process can be struck yet. */
  boolean strikeAny(Fault fault) {
    List<Actor> candidates = replicas.stream().flatMap(replica -> replica.instance().stream()).map(Instance::actor)
        .filter(actor -> canStrike(fault.kind(), actor)).toList();
    if (!candidates.isEmpty()) {
      strike(fault, candidates.get(fault.victim() % candidates.size()), "");
    }
    return !candidates.isEmpty();
  }

  /** Gives false if the process has gone, or is suffering from another fault. */
  boolean strike(Fault fault, Actor actor, String when) {
    Replica replica = replicaOf(actor).orElse(null);
    if (healed || replica == null || replica.isImpaired()) {
      return false;
    }
    Instance instance = replica.instance().orElseThrow();
    Optional<Duration> lease = leadership.leaseDurationOf(actor);
    switch (fault.kind()) {
      case FAILOVER -> failOver((Fault.Failover) fault, replica, lease.orElse(Duration.ZERO), when);
      case SHUTDOWN -> {
        world.trace().faulted(fault, "asks " + actor.name() + " to shut down");
        replica.terminate(fault.duration());
      }
      case ROLLING_UPGRADE -> upgrade(fault, replica, actor);
      case PAUSE -> {
        Duration pause = fault.duration().plus(lease.orElse(Duration.ZERO));
        world.trace().faulted(fault, "pauses " + actor.name() + " for " + Phrases.seconds(pause));
        replica.pause(pause);
      }
      case CLOCK_SKEW -> {
        boolean ahead = fault.victim() / replicas.size() % 2 == 0;
        world.trace().faulted(fault,
            "sets the clock of " + actor.name() + " " + Phrases.seconds(fault.duration())
                + (ahead ? " ahead" : " back"));
        instance.skewClock(ahead ? fault.duration() : fault.duration().negated());
      }
      case STALE_LIST -> {
        long version = versionAt(world.nanos() - fault.duration().toNanos());
        world.trace().faulted(fault,
            "crashes " + actor.name() + ", which then lists from a server that is still at rv " + version);
        lags.put(actor.name(), new Lag(version, world.nanos() + CATCHING_UP.toNanos()));
        replica.restart(Replica.SHORTEST_START);
      }
      default -> {
        world.trace().faulted(fault, "crashes " + actor.name() + when);
        replica.restart(fault instanceof Fault.Crash crash ? crash.downtime() : Replica.SHORTEST_START);
      }
    }
    return true;
  }

  private void failOver(Fault.Failover fault, Replica replica, Duration lease, String when) {
    Instance leader = replica.instance().orElseThrow();
    world.trace().faulted(fault,
        (fault.cutOff() ? "cuts off" : "kills") + " the leader, " + leader.actor().name() + when);
    if (fault.cutOff()) {
      leader.cutOff();
      world.loop().schedule(lease.plus(PATIENCE),
          () -> replicaOf(leader.actor()).ifPresent(stubborn -> stubborn.restart(fault.downtime())));
    } else {
      replica.restart(lease.plus(fault.downtime()));
      if (fault.racesBack()) {
        returningLeaders.put(leader.actor().controller(), new ReturningLeader(world, fault, replica));
      }
    }
  }

  /** A Deployment follows its own strategy. With none, old and new overlap only where a Lease keeps them apart. */
  private void upgrade(Fault fault, Replica old, Actor actor) {
    Controller.Deployment deployment = old.program().controller().deployment().orElse(null);
    if (deployment != null) {
      ApiRequest restart =
          Deployments.rollOut(deployment, "kubectl.kubernetes.io/restartedAt", world.loop().instant().toString());
      Errand.run(world, restart, Duration.ZERO, change -> world.trace()
          .add(
              new Event.Faulted(fault, "restarts the rollout of Deployment " + deployment.name(), change.revisions())));
      return;
    }
    boolean elects =
        leadership.holdings().stream().anyMatch(holding -> holding.holder().controller().equals(actor.controller()));
    Replica next = old.successor(elects);
    replicas.add(next);
    world.trace().faulted(fault,
        "replaces " + actor.name() + " with " + next.name() + (elects ? ", which starts first" : ""));
    old.retire(elects ? fault.duration() : Duration.ZERO, () -> {
      replicas.remove(old);
      next.release();
    });
  }

  private long versionAt(long nanos) {
    long version = 0;
    for (Trace.Entry entry : world.trace().entries()) {
      if (!entry.event().revisions().isEmpty() && (entry.nanos() <= Math.max(0, nanos) || version == 0)) {
        version = entry.event().revisions().getLast().number();
      }
    }
    return version;
  }

  /** Only a list that allows any version can be stale, and that is how fabric8's informers first list. */
  ApiRequest asAnswered(Actor actor, ApiRequest request, RequestTarget target) {
    Lag lag = lags.get(actor.name());
    if (lag == null || world.nanos() >= lag.untilNanos() || target.verb() != RequestTarget.Verb.LIST
        || !target.parameter("resourceVersion").equals("0")) {
      return request;
    }
    ApiRequest stale = new ApiRequest(request.method(), request.uri().replaceFirst("(?<=[?&])resourceVersion=0",
        "resourceVersion=" + lag.version() + "&resourceVersionMatch=Exact"), request.headers(), request.body());
    return world.server().handle(stale).isSuccess() ? stale : request;
  }

  /** How much longer the process's server will be behind. */
  Duration lagOf(Actor actor) {
    Lag lag = lags.get(actor.name());
    return lag == null ? Duration.ZERO : Duration.ofNanos(Math.max(0, lag.untilNanos() - world.nanos()));
  }

  private Optional<Replica> replicaOf(Actor actor) {
    return replicas.stream().filter(replica -> replica.instance().filter(i -> i.actor().equals(actor)).isPresent())
        .findFirst();
  }
}
