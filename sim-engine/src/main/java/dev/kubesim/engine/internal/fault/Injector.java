package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.check.Leadership;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.process.Instance;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.story.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Fires each planned fault when the run reaches its trigger, until it is told to heal. */
public final class Injector implements Interference {
  /** The one label that the rival writer changes. */
  public static final String RIVAL_LABEL = "kubesim.dev/rival";

  /** Well within the five tries that the Java Operator SDK gives a reconcile. */
  private static final int RIVAL_WRITES_PER_OBJECT = 2;
  /** A cut-off leader that has not exited this long after its Lease ran out is killed, as by a liveness probe. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final World world;
  private final Plan plan;
  private final List<Replica> replicas;
  private final Leadership leadership;
  private final List<Armed> armed = new ArrayList<>();
  private final Map<Actor, Fault> dueBeforeReply = new HashMap<>();
  private final Map<Actor, Fault> dueAfterReply = new HashMap<>();
  private final Map<String, Integer> rivalWrites = new HashMap<>();
  private boolean healed;
  private long lastTimedNanos;

  public Injector(World world, Plan plan, List<Replica> replicas, Leadership leadership) {
    this.world = world;
    this.plan = plan;
    this.replicas = replicas;
    this.leadership = leadership;
  }

  /** Starts counting towards the faults that follow this many steps. */
  public void arm(int stepsTaken) {
    for (Fault fault : plan.faults()) {
      if (fault.trigger().afterSteps() == stepsTaken) {
        if (fault.trigger().ordinal() > 0) {
          armed.add(new Armed(fault));
        } else {
          lastTimedNanos = Math.max(lastTimedNanos, world.nanos() + fault.trigger().delay().toNanos());
          world.loop().schedule(fault.trigger().delay(), () -> strikeOnTime(fault));
        }
      }
    }
  }

  /** Whether a fault is waiting only for its time to come. */
  public boolean awaitsTime() {
    return world.nanos() <= lastTimedNanos;
  }

  /** No more faults fire. Those under way run their course. */
  public void heal() {
    healed = true;
    armed.clear();
    dueBeforeReply.clear();
    dueAfterReply.clear();
  }

  /** Counts one event towards each armed fault that it can trigger, and gives those that are now due. */
  private List<Fault> count(Predicate<Fault> triggers) {
    List<Fault> due = new ArrayList<>();
    armed.removeIf(next -> triggers.test(next.fault) && --next.remaining == 0 && due.add(next.fault));
    return due;
  }

  @Override
  public Duration delayOf(Actor actor, WatchEvent event) {
    Duration longest = Duration.ZERO;
    for (Fault fault : count(Fault.WatchDelay.class::isInstance)) {
      Duration delay = ((Fault.WatchDelay) fault).duration();
      longest = delay.compareTo(longest) > 0 ? delay : longest;
      // This runs in the middle of the write, which belongs in the trace first.
      world.loop().schedule(Duration.ZERO,
          () -> fired(fault, "delays the " + event.object().text("kind") + " watch of " + actor.name() + " by "
              + Phrases.seconds(delay) + ", from rv " + Metadata.resourceVersion(event.object())));
    }
    return longest;
  }

  @Override
  public boolean beforeRequest(Actor actor, RequestTarget target) {
    if (target.verb() == RequestTarget.Verb.UPDATE || target.verb() == RequestTarget.Verb.PATCH) {
      count(Fault.Conflict.class::isInstance).forEach(fault -> writeAsRival(fault, target));
    }
    boolean leads = leadership.leaseDurationOf(actor).isPresent();
    for (Fault fault : count(next -> next instanceof Fault.Crash || (leads && next instanceof Fault.Failover))) {
      switch (fault instanceof Fault.Crash crash ? crash.moment() : ((Fault.Failover) fault).moment()) {
        case BEFORE_REQUEST -> {
          strike(fault, actor, " before its request to " + Phrases.request(target) + " lands");
          return false;
        }
        case BEFORE_REPLY -> dueBeforeReply.put(actor, fault);
        case AFTER_REPLY -> dueAfterReply.put(actor, fault);
      }
    }
    return true;
  }

  @Override
  public void beforeReply(Actor actor) {
    Fault fault = dueBeforeReply.remove(actor);
    if (fault != null) {
      strike(fault, actor, " before it sees the reply");
    }
  }

  @Override
  public void afterReply(Actor actor) {
    Fault fault = dueAfterReply.remove(actor);
    if (fault != null) {
      world.loop().scheduleNanos(1, () -> strike(fault, actor, ""));
    }
  }

  private void writeAsRival(Fault fault, RequestTarget target) {
    ResourceType type = world.typeOf(target).orElse(null);
    ObjectKey key = new ObjectKey(type != null && type.namespaced() ? target.namespace() : "", target.name());
    JsonObject object = type == null ? null : world.server().object(type, key).orElse(null);
    if (type == null || object == null) {
      return;
    }
    int writes = rivalWrites.merge(Metadata.uid(object), 1, Integer::sum);
    if (writes <= RIVAL_WRITES_PER_OBJECT) {
      ApiRequest write = ApiRequest.patch(type.path(key.namespace()) + "/" + key.name() + "?fieldManager=kubesim-rival",
          ApiRequest.MERGE_PATCH,
          JsonObject.EMPTY.withPath(Json.of(Integer.toString(writes)), "metadata", "labels", RIVAL_LABEL));
      var revisions = world.history().during(() -> world.server().handle(write)).revisions();
      if (!revisions.isEmpty()) {
        world.trace().add(new Event.Faulted(fault, "a rival labels " + type.kind() + " " + key.name(), revisions));
      }
    }
  }

  private void strikeOnTime(Fault fault) {
    List<Actor> candidates = replicas.stream().flatMap(replica -> replica.instance().stream()).map(Instance::actor)
        .filter(actor -> fault instanceof Fault.Crash || leadership.leaseDurationOf(actor).isPresent()).toList();
    if (!candidates.isEmpty()) {
      strike(fault, candidates.get(fault instanceof Fault.Crash crash ? crash.victim() % candidates.size() : 0), "");
    } else if (!healed) {
      world.loop().schedule(RETRY, () -> strikeOnTime(fault));
    }
  }

  private void strike(Fault fault, Actor actor, String when) {
    Replica replica = replicaOf(actor).orElse(null);
    if (healed || replica == null || replica.isImpaired()) {
      return;
    }
    if (fault instanceof Fault.Crash crash) {
      fired(fault, "crashes " + actor.name() + when);
      replica.restart(crash.downtime());
    } else if (fault instanceof Fault.Failover failover) {
      Duration lease = leadership.leaseDurationOf(actor).orElse(Duration.ZERO);
      fired(fault, (failover.cutOff() ? "cuts off" : "kills") + " the leader, " + actor.name() + when);
      if (failover.cutOff()) {
        replica.instance().orElseThrow().link().cutOff();
        world.loop().schedule(lease.plus(PATIENCE),
            () -> replicaOf(actor).ifPresent(stubborn -> stubborn.restart(failover.downtime())));
      } else {
        replica.restart(lease.plus(failover.downtime()));
      }
    }
  }

  private Optional<Replica> replicaOf(Actor actor) {
    return replicas.stream().filter(replica -> replica.instance().filter(i -> i.actor().equals(actor)).isPresent())
        .findFirst();
  }

  private void fired(Fault fault, String what) {
    world.trace().add(new Event.Faulted(fault, what, List.of()));
  }

  private static final class Armed {
    final Fault fault;
    int remaining;

    Armed(Fault fault) {
      this.fault = fault;
      this.remaining = fault.trigger().ordinal();
    }
  }
}
