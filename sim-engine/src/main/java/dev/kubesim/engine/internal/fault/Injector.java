package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Instance;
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
import dev.kubesim.runtime.SimulatorBug;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fires each planned fault when the run reaches its trigger, until it is told to heal. */
public final class Injector implements Interference {
  private static final Duration RETRY = Duration.ofSeconds(1);

  private final Plan plan;
  private final Network network;
  private final FaultContext context;
  private final Map<FaultKind, FaultDefinition> definitions = new EnumMap<>(FaultKind.class);
  private final List<Aftermath> aftermaths = new ArrayList<>();
  private final List<Armed> armed = new ArrayList<>();
  private final Map<Actor, Runnable> dueBeforeReply = new HashMap<>();
  private final Map<Actor, Runnable> dueAfterReply = new HashMap<>();
  private final List<Runnable> undoAtTheEnd = new ArrayList<>();
  private final List<InjectionPoint> points = new ArrayList<>();
  private int stepsTaken;
  private boolean healed;
  private long lastTimedNanos;

  public Injector(World world, Plan plan, Network network, List<Replica> replicas, Leadership leadership) {
    this.plan = plan;
    this.network = network;
    this.context = new FaultContext(world, network, replicas, leadership);
    plan.faults().forEach(this::definitionOf);
    for (FaultDefinition definition : definitions.values()) {
      if (definition instanceof Aftermath aftermath) {
        aftermaths.add(aftermath);
        context.trace().subscribe(entry -> entry.event().revisions().forEach(it -> aftermath.stored(it, context)));
      }
    }
  }

  private FaultDefinition definitionOf(Fault fault) {
    return definitions.computeIfAbsent(fault.kind(), FaultDefinitions::of);
  }

  /** Starts counting towards the faults that follow this many steps. */
  public void arm(int steps) {
    stepsTaken = steps;
    for (Fault fault : plan.faults()) {
      if (fault.trigger().afterSteps() == stepsTaken) {
        if (fault.trigger().ordinal() > 0) {
          armed.add(new Armed(fault, fault.trigger().ordinal(), null));
        } else {
          lastTimedNanos = Math.max(lastTimedNanos, context.nanos() + fault.trigger().delay().toNanos());
          context.after(fault.trigger().delay(), () -> strikeOnTime(fault));
        }
      }
    }
  }

  /** Whether a fault is waiting only for its time to come. */
  public boolean awaitsTime() {
    return context.nanos() <= lastTimedNanos;
  }

  /** Whether an object that a fault deleted has yet to be made again. A step taken now could be lost with it. */
  public boolean isRecreating() {
    return context.isWriting() || aftermaths.stream().anyMatch(Aftermath::holdsSteps);
  }

  /** No more faults fire. Those under way run their course. */
  public void heal() {
    healed = true;
    network.releaseAll();
    for (Armed unfired : armed) {
      if (unfired.direction != null) {
        context.advise(
            "the crashAt at " + unfired.direction.origin() + " did not fire in some runs: they made too few writes");
      }
    }
    armed.clear();
    dueBeforeReply.clear();
    dueAfterReply.clear();
    undoAtTheEnd.forEach(Runnable::run);
  }

  /** Counts one moment towards each armed fault that it can trigger, and gives those that are now due. */
  private List<Fault> count(InjectionPoint.Sort sort, Actor actor, long resourceVersion) {
    InjectionPoint point = new InjectionPoint(sort, stepsTaken, isLeading(actor), actor,
        context.trace().entries().size(), resourceVersion);
    if (!healed) {
      points.add(point);
    }
    List<Fault> due = new ArrayList<>();
    for (Armed next : armed) {
      boolean counts = next.direction == null ? definitionOf(next.fault).strikesAt(point) : point.isWrite();
      if (counts && --next.remaining == 0) {
        due.add(next.fault);
      }
    }
    armed.removeIf(next -> next.remaining == 0);
    return due;
  }

  private boolean isLeading(Actor actor) {
    return context.leadership().leaseDurationOf(actor).isPresent();
  }

  /** The moments at which a fault could have struck, in order. */
  public List<InjectionPoint> injectionPoints() {
    return points;
  }

  public void hold(ResourceType type, boolean held) {
    context.trace().add(new Event.Stepped((held ? "holds" : "releases") + " the " + type.kind() + " watch", List.of()));
    if (held) {
      context.trace().noteHoldup(Optional.empty(), type.kind(), context.server().resourceVersion() + 1);
      network.hold(type);
    } else {
      network.release(type);
    }
  }

  public void crashAt(Step.CrashAt step) {
    Fault.Trigger trigger = new Fault.Trigger(stepsTaken, step.write(), Duration.ZERO);
    armed.add(new Armed(new Fault.Crash(trigger, Fault.Moment.BEFORE_REPLY, 0, RETRY), step.write(), step));
  }

  @Override
  public boolean holdsLeaseRequest(Actor actor, boolean writes, Runnable landing) {
    for (Aftermath aftermath : aftermaths) {
      if (aftermath.holdsLeaseRequest(actor, writes, landing)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Passage passageOf(Actor actor, WatchEvent event) {
    Passage passage = Passage.USUAL;
    for (Aftermath aftermath : aftermaths) {
      passage = passage.and(new Passage(aftermath.lagOf(actor, context), Ending.NONE));
    }
    for (Fault fault : count(InjectionPoint.Sort.WATCH_EVENT, actor, Metadata.resourceVersion(event.object()))) {
      if (!(definitionOf(fault) instanceof WatchFault definition)) {
        throw cannotStrike(fault, "a watch event");
      }
      passage = passage.and(definition.strike(fault));
      arrange(definition.healing(fault));
      String what = definition.describe(fault, "the " + event.object().text("kind") + " watch of " + actor.name())
          + ", from rv " + Metadata.resourceVersion(event.object());
      // This runs in the middle of the write, which belongs in the trace first.
      context.after(Duration.ZERO, () -> {
        context.note(fault, what);
        context.trace().noteHoldup(Optional.of(actor), event.object().text("kind"),
            Metadata.resourceVersion(event.object()));
      });
    }
    context.lagsFor(passage.delay().plus(passage.ending() == Ending.NONE ? Duration.ZERO : FaultContext.RECONNECTING));
    return passage;
  }

  @Override
  public Fate fateOf(Actor actor, ApiRequest request, RequestTarget target) {
    InjectionPoint.Sort sort = switch (target.verb()) {
      case GET, LIST, WATCH -> InjectionPoint.Sort.READ;
      case UPDATE, PATCH -> InjectionPoint.Sort.EDIT;
      case CREATE, DELETE, DELETE_COLLECTION -> InjectionPoint.Sort.WRITE;
    };
    for (Fault fault : count(sort, actor, 0)) {
      String sent = "request to " + Phrases.request(target);
      switch (definitionOf(fault)) {
        case RequestFault definition -> {
          context.note(fault, definition.describe(fault, actor.name() + "'s " + sent));
          arrange(definition.healing(fault));
          if (target.verb() == RequestTarget.Verb.WATCH || target.verb() == RequestTarget.Verb.LIST) {
            context.lagsFor(fault.duration().plus(FaultContext.RECONNECTING));
          }
          return definition.strike(fault);
        }
        case RivalFault definition -> definition.strike(fault, target, context).ifPresent(it -> carryOut(fault, it));
        case ProcessFault definition -> {
          if (strikesFirst(definition, fault, actor, sent)) {
            return definition.fateOfRequest(fault);
          }
        }
        case ClusterFault definition -> dueBeforeReply.put(actor, () -> strike(definition, fault));
        case WatchFault _,CallFault _ -> throw cannotStrike(fault, "a request");
      }
    }
    for (Aftermath aftermath : aftermaths) {
      Optional<Fate> fate = aftermath.fateOf(actor, request, target, context);
      if (fate.isPresent()) {
        return fate.get();
      }
    }
    return new Fate.Lands(request);
  }

  @Override
  public void turnedAway(Actor actor, RequestTarget target) {
    aftermaths.forEach(aftermath -> aftermath.turnedAway(actor, target, context));
  }

  @Override
  public CallFate fateOfCall(Actor actor, String call) {
    CallFate fate = CallFate.USUAL;
    String sent = "call of " + call;
    for (Fault fault : count(InjectionPoint.Sort.CALL, actor, 0)) {
      switch (definitionOf(fault)) {
        case CallFault definition -> {
          context.note(fault, definition.describe(fault, actor.name() + "'s " + sent));
          fate = definition.strike(fault, fate);
        }
        case ProcessFault definition -> {
          if (strikesFirst(definition, fault, actor, sent)) {
            return new CallFate(CallOutcome.VANISHES, Duration.ZERO);
          }
        }
        case ClusterFault definition -> dueBeforeReply.put(actor, () -> strike(definition, fault));
        case WatchFault _,RequestFault _,RivalFault _ -> throw cannotStrike(fault, "a call");
      }
    }
    return fate;
  }

  private static SimulatorBug cannotStrike(Fault fault, String traffic) {
    return new SimulatorBug(fault.kind().label() + " counts " + traffic + ", which it cannot strike");
  }

  /** Says whether the process was struck ahead of what it sent. At any other moment, the strike is left for then. */
  private boolean strikesFirst(ProcessFault definition, Fault fault, Actor actor, String sent) {
    switch (definition.moment(fault)) {
      case BEFORE_REQUEST -> {
        return strike(definition, fault, actor, sent, " before its " + sent + " lands");
      }
      case BEFORE_REPLY ->
        dueBeforeReply.put(actor, () -> strike(definition, fault, actor, "", " before it sees the reply"));
      case AFTER_REPLY -> dueAfterReply.put(actor, () -> strike(definition, fault, actor, "", ""));
    }
    return false;
  }

  @Override
  public void beforeReply(Actor actor) {
    Runnable due = dueBeforeReply.remove(actor);
    if (due != null) {
      due.run();
    }
  }

  @Override
  public void afterReply(Actor actor) {
    Runnable due = dueAfterReply.remove(actor);
    if (due != null) {
      context.after(Duration.ofNanos(1), due);
    }
  }

  private void strikeOnTime(Fault fault) {
    if (healed) {
      return;
    }
    switch (definitionOf(fault)) {
      case ClusterFault definition -> strike(definition, fault);
      case ProcessFault definition -> {
        List<Actor> candidates = context.replicas().stream().flatMap(replica -> replica.instance().stream())
            .map(Instance::actor).filter(actor -> !definition.strikesOnlyLeaders() || isLeading(actor)).toList();
        Draws.pick(fault, candidates).ifPresentOrElse(actor -> strike(definition, fault, actor, "", ""),
            () -> context.after(RETRY, () -> strikeOnTime(fault)));
      }
      // These need traffic to strike, and so take the next that they can.
      case WatchFault _,RequestFault _,RivalFault _,CallFault _ -> armed.add(new Armed(fault, 1, null));
    }
  }

  private void strike(ClusterFault definition, Fault fault) {
    definition.strike(fault, context).ifPresent(strike -> carryOut(fault, strike));
  }

  /** Gives false if the process has gone, or is suffering from another fault. */
  private boolean strike(ProcessFault definition, Fault fault, Actor actor, String sent, String when) {
    Replica replica = context.replicaOf(actor).orElse(null);
    if (healed || replica == null || replica.isImpaired()) {
      return false;
    }
    ProcessFault.Victim victim = new ProcessFault.Victim(replica, replica.instance().orElseThrow(), sent, when);
    carryOut(fault, definition.strike(fault, victim, context));
    return true;
  }

  private void carryOut(Fault fault, Strike strike) {
    context.carryOut(fault, strike);
    arrange(strike.healing());
  }

  private void arrange(Healing healing) {
    switch (healing) {
      case Healing.Outwaited(Duration duration) -> context.blocksFor(duration);
      case Healing.After(Duration duration, Runnable undo) -> {
        context.disturbsFor(duration);
        context.after(duration, undo);
      }
      case Healing.AtTheEnd(Runnable undo) -> undoAtTheEnd.add(undo);
      case Healing.ByItself _ -> {
        // There is nothing to undo.
      }
    }
  }

  private static final class Armed {
    final Fault fault;
    final Step.@Nullable CrashAt direction;
    int remaining;

    Armed(Fault fault, int remaining, Step.@Nullable CrashAt direction) {
      this.fault = fault;
      this.remaining = remaining;
      this.direction = direction;
    }
  }
}
