package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.world.Ending;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fires each planned fault when the run reaches its trigger, until it is told to heal. */
public final class Injector implements Interference {
  private static final Duration RETRY = Duration.ofSeconds(1);
  /** Time for an informer to back off a few times, and list again. */
  private static final Duration RECONNECTING = Duration.ofSeconds(20);

  private final World world;
  private final Plan plan;
  private final Network network;
  private final ProcessFaults processes;
  private final ClusterFaults cluster;
  private final List<Armed> armed = new ArrayList<>();
  private final Map<Actor, Fault> dueBeforeReply = new HashMap<>();
  private final Map<Actor, Fault> dueAfterReply = new HashMap<>();
  private final List<InjectionPoint> injectionPoints = new ArrayList<>();
  private int stepsTaken;
  private boolean healed;
  private long lastTimedNanos;

  public Injector(World world, Plan plan, Network network, List<Replica> replicas, Leadership leadership) {
    this.world = world;
    this.plan = plan;
    this.network = network;
    this.processes = new ProcessFaults(world, replicas, leadership);
    this.cluster = new ClusterFaults(world);
  }

  /** Starts counting towards the faults that follow this many steps. */
  public void arm(int steps) {
    stepsTaken = steps;
    for (Fault fault : plan.faults()) {
      if (fault.trigger().afterSteps() == stepsTaken) {
        if (fault.trigger().ordinal() > 0) {
          armed.add(new Armed(fault, null));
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

  /** Whether an object that a fault deleted has yet to be made again. A step taken now could be lost with it. */
  public boolean isRecreating() {
    return cluster.isRecreating();
  }

  /** No more faults fire. Those under way run their course. */
  public void heal() {
    healed = true;
    network.releaseAll();
    for (Armed unfired : armed) {
      if (unfired.direction != null) {
        world.notes().advise(
            "the crashAt at " + unfired.direction.origin() + " did not fire in some runs: they made too few writes");
      }
    }
    armed.clear();
    dueBeforeReply.clear();
    dueAfterReply.clear();
    processes.heal();
  }

  /** Counts one moment towards each armed fault that it can trigger, and gives those that are now due. */
  private List<Fault> count(InjectionPoint.Sort sort, Actor actor) {
    InjectionPoint injectionPoint =
        new InjectionPoint(sort, stepsTaken, processes.canStrike(FaultKind.FAILOVER, actor));
    if (!healed) {
      injectionPoints.add(injectionPoint);
    }
    List<Fault> due = new ArrayList<>();
    armed.removeIf(
        next -> (next.direction == null ? injectionPoint.countsFor(next.fault.kind()) : injectionPoint.isWrite())
            && --next.remaining == 0 && due.add(next.fault));
    return due;
  }

  /** The moments at which a fault could have struck, in order. */
  public List<InjectionPoint> injectionPoints() {
    return injectionPoints;
  }

  public void hold(ResourceType type, boolean held) {
    world.trace().add(new Event.Stepped((held ? "holds" : "releases") + " the " + type.kind() + " watch", List.of()));
    if (held) {
      network.hold(type);
    } else {
      network.release(type);
    }
  }

  public void crashAt(Step.CrashAt step) {
    armed.add(new Armed(new Fault.Crash(new Fault.Trigger(stepsTaken, step.write(), Duration.ZERO),
        Fault.Moment.BEFORE_REPLY, 0, RETRY), step));
  }

  @Override
  public boolean holdsLeaseRequest(Actor actor, boolean writes, Runnable landing) {
    return processes.holdsLeaseRequest(actor, writes, landing);
  }

  @Override
  public CallFate fateOfCall(Actor actor, String call) {
    CallFate fate = CallFate.USUAL;
    String described = actor.name() + "'s call of " + call;
    for (Fault fault : count(InjectionPoint.Sort.CALL, actor)) {
      switch (fault.kind()) {
        case FAKE_DELAY -> {
          world.trace().faulted(fault,
              "delays the answer to " + described + " by " + Phrases.seconds(fault.duration()));
          fate = new CallFate(fate.outcome(), fault.duration());
        }
        case FAKE_ERROR, FAKE_LOST_REPLY -> {
          boolean before = fault.kind() == FaultKind.FAKE_ERROR;
          world.trace().faulted(fault, "fails " + described + (before ? " before" : " after") + " its effect");
          fate = new CallFate(before ? CallOutcome.FAILS_BEFORE : CallOutcome.FAILS_AFTER, fate.delay());
        }
        default -> {
          if (strikeAtItsMoment(fault, actor, "call of " + call).isPresent()) {
            return new CallFate(CallOutcome.VANISHES, Duration.ZERO);
          }
        }
      }
    }
    return fate;
  }

  @Override
  public Passage passageOf(Actor actor, WatchEvent event) {
    Duration longest = processes.lagOf(actor);
    Ending ending = Ending.NONE;
    for (Fault fault : count(InjectionPoint.Sort.WATCH_EVENT, actor)) {
      String watch = "the " + event.object().text("kind") + " watch of " + actor.name();
      String time = Phrases.seconds(fault.duration());
      String what = switch (fault.kind()) {
        case WATCH_CUT -> "cuts " + watch;
        case WATCH_CLOSE -> "closes " + watch;
        case WATCH_EXPIRY -> "silences " + watch + " for " + time + " and then expires it";
        case SILENT_EXPIRY -> "expires " + watch + " after " + time + ", behind a proxy that hides the 410";
        case WATCH_STALL -> "stalls " + watch + " for " + time;
        default -> "delays " + watch + " by " + time;
      };
      ending = switch (fault.kind()) {
        case WATCH_CUT -> Ending.CUT;
        case WATCH_CLOSE -> Ending.CLOSED;
        case WATCH_EXPIRY -> Ending.EXPIRED;
        case SILENT_EXPIRY -> Ending.EXPIRED_SILENTLY;
        default -> ending;
      };
      longest = Collections.max(List.of(longest, fault.duration()));
      // This runs in the middle of the write, which belongs in the trace first.
      world.loop().schedule(Duration.ZERO,
          () -> world.trace().faulted(fault, what + ", from rv " + Metadata.resourceVersion(event.object())));
    }
    world.disturbances().lagsFor(ending == Ending.NONE ? longest : longest.plus(RECONNECTING));
    return new Passage(longest, ending);
  }

  @Override
  public Fate fateOf(Actor actor, ApiRequest request, RequestTarget target) {
    InjectionPoint.Sort sort = switch (target.verb()) {
      case GET, LIST, WATCH -> InjectionPoint.Sort.READ;
      case UPDATE, PATCH -> InjectionPoint.Sort.EDIT;
      case CREATE, DELETE, DELETE_COLLECTION -> InjectionPoint.Sort.WRITE;
    };
    for (Fault fault : count(sort, actor)) {
      Optional<Fate> fate = strike(fault, actor, actor.name() + "'s request to " + Phrases.request(target), target);
      if (fate.isPresent()) {
        return fate.get();
      }
    }
    return new Fate.Lands(processes.asAnswered(actor, request, target));
  }

  private Optional<Fate> strike(Fault fault, Actor actor, String request, RequestTarget target) {
    switch (fault.kind()) {
      case CONFLICT -> {
        cluster.writeAsRival(fault, target);
        return Optional.empty();
      }
      case THROTTLE -> {
        return refuse(fault, request, 429, "TooManyRequests", "Too many requests, please try again later.");
      }
      case SERVER_ERROR -> {
        return refuse(fault, request, 500, "InternalError", "Internal error occurred: etcdserver: leader changed");
      }
      case TIMEOUT -> {
        return refuse(fault, request, 504, "Timeout", "Timeout: request did not complete within the allotted timeout");
      }
      case LOST_REPLY -> {
        world.trace().faulted(fault, "loses the reply to " + request);
        return Optional.of(new Fate.LosesReply());
      }
      case LATE_REQUEST -> {
        return Optional.<Fate>of(new Fate.Lingers(fault.duration())).filter(_ -> processes.strike(fault, actor,
            ", and holds its request to " + Phrases.request(target) + " for " + Phrases.seconds(fault.duration())));
      }
      default -> {
        return strikeAtItsMoment(fault, actor, "request to " + Phrases.request(target));
      }
    }
  }

  private Optional<Fate> strikeAtItsMoment(Fault fault, Actor actor, String sent) {
    Fault.Moment moment = switch (fault) {
      case Fault.Crash crash -> crash.moment();
      case Fault.Failover failover -> failover.moment();
      default -> Fault.Moment.BEFORE_REPLY;
    };
    if (moment == Fault.Moment.BEFORE_REQUEST) {
      return Optional.<Fate>of(new Fate.Vanishes())
          .filter(_ -> processes.strike(fault, actor, " before its " + sent + " lands"));
    }
    (moment == Fault.Moment.BEFORE_REPLY ? dueBeforeReply : dueAfterReply).put(actor, fault);
    return Optional.empty();
  }

  private Optional<Fate> refuse(Fault fault, String request, int code, String reason, String message) {
    world.trace().faulted(fault, "answers " + request + " with " + code
        + (fault.duration().isZero() ? "" : ", after " + Phrases.seconds(fault.duration())));
    return Optional.of(new Fate.Refused(ApiResponse.failure(code, reason, message), fault.duration()));
  }

  @Override
  public void beforeReply(Actor actor) {
    Fault fault = dueBeforeReply.remove(actor);
    if (fault != null && !strikeTheWorld(fault)) {
      processes.strike(fault, actor, " before it sees the reply");
    }
  }

  @Override
  public void afterReply(Actor actor) {
    Fault fault = dueAfterReply.remove(actor);
    if (fault != null) {
      world.loop().scheduleNanos(1, () -> processes.strike(fault, actor, ""));
    }
  }

  /** Gives false if the fault is one that strikes a process. */
  private boolean strikeTheWorld(Fault fault) {
    switch (fault.kind()) {
      case OUTAGE -> {
        world.trace().faulted(fault, "takes the API server away for " + Phrases.seconds(fault.duration()));
        network.goDown(fault.duration());
        world.disturbances().lagsFor(fault.duration().plus(RECONNECTING));
      }
      case RECREATE -> cluster.recreate(fault);
      case POD_FAILURE -> cluster.failPod(fault);
      case NODE_FAILURE -> cluster.failNode(fault);
      default -> {
        return false;
      }
    }
    return true;
  }

  private void strikeOnTime(Fault fault) {
    if (!healed && !strikeTheWorld(fault) && !processes.strikeAny(fault)) {
      world.loop().schedule(RETRY, () -> strikeOnTime(fault));
    }
  }

  private static final class Armed {
    final Fault fault;
    final Step.@Nullable CrashAt direction;
    int remaining;

    Armed(Fault fault, Step.@Nullable CrashAt direction) {
      this.direction = direction;
      this.fault = fault;
      this.remaining = fault.trigger().ordinal();
    }
  }
}
