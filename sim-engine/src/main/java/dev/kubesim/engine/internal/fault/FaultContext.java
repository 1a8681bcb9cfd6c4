package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.network.Errand;
import dev.kubesim.engine.internal.network.Network;
import dev.kubesim.engine.internal.process.Replica;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.OwnObjects;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** All of a run that a fault can see and touch. */
final class FaultContext {
  /** Time for an informer to back off a few times, and list again. */
  static final Duration RECONNECTING = Duration.ofSeconds(20);

  private static final int CONFLICT = 409;

  private final World world;
  private final Network network;
  private final List<Replica> replicas;
  private final Leadership leadership;
  private int unanswered;

  FaultContext(World world, Network network, List<Replica> replicas, Leadership leadership) {
    this.world = world;
    this.network = network;
    this.replicas = replicas;
    this.leadership = leadership;
  }

  Scenario scenario() {
    return world.scenario();
  }

  long nanos() {
    return world.nanos();
  }

  Instant instant() {
    return world.loop().instant();
  }

  void after(Duration delay, Runnable task) {
    world.loop().schedule(delay, task);
  }

  /** For reading. A fault writes through a {@link Strike}, so that the trace has its revisions. */
  ApiServer server() {
    return world.server();
  }

  Optional<ResourceType> typeOf(RequestTarget target) {
    return Kinds.typeOf(world.server(), target);
  }

  Trace trace() {
    return world.trace();
  }

  /** The replicas of the scenario's controllers, which an upgrade adds to and removes from. */
  List<Replica> replicas() {
    return replicas;
  }

  /** Empty once that life has ended. */
  Optional<Replica> replicaOf(Actor actor) {
    for (Replica replica : replicas) {
      if (replica.instance().filter(instance -> instance.actor().equals(actor)).isPresent()) {
        return Optional.of(replica);
      }
    }
    return Optional.empty();
  }

  Leadership leadership() {
    return leadership;
  }

  /** Says which objects the controllers' own Pods need in order to run. */
  Predicate<JsonObject> supportsControllers() {
    return new OwnObjects(world)::supports;
  }

  /** The controllers lose their watches and cannot connect, and then take up to {@code reconnecting} to catch up. */
  void takeServerAway(Duration duration, Duration reconnecting) {
    network.goDown(duration);
    lagsFor(duration.plus(reconnecting));
  }

  /** A controller may be missing watch events for this long. */
  void lagsFor(Duration duration) {
    world.disturbances().lagsFor(duration);
  }

  /** Quiet within this time does not mean that the cluster has settled. */
  void disturbsFor(Duration duration) {
    world.disturbances().disturbedFor(duration);
  }

  /** As {@link #disturbsFor}, and the controllers are excused from deadlines meanwhile. */
  void blocksFor(Duration duration) {
    world.disturbances().blockedFor(duration);
  }

  /** Checks are to leave out what this object owned. */
  void replacing(String uid) {
    world.disturbances().replacing(uid);
  }

  /** Puts a fault that writes nothing in the trace. */
  void note(Fault fault, String what) {
    world.trace().faulted(fault, what);
  }

  /** Does what a strike says, all but its healing. */
  void carryOut(Fault fault, Strike strike) {
    switch (strike) {
      case Strike.Act act -> {
        note(fault, act.what());
        act.effect().run();
      }
      case Strike.Request it -> send(fault, it.what(), it.request(), Duration.ZERO, it.then());
      case Strike.Store store -> noteWrite(fault, store.what(), world.history().madeBy(store.writing()));
    }
  }

  /** Undoes a fault's write. If a webhook forbids that, no controller is to blame for the state that is left. */
  void putBack(Fault fault, String what, ApiRequest request, JsonObject object) {
    send(fault, what, request, scenario().limits().settle(), response -> {
      boolean wasReviewed = trace().entries().getLast().event() instanceof Event.Reviewed;
      if (!response.isSuccess() && wasReviewed && response.code() != CONFLICT) {
        world.ending()
            .conclude(new Outcome.Unknown("a fault could not put " + object.text("kind") + " " + Metadata.name(object)
                + " back: " + response.object().text("message"), ""));
      }
    });
  }

  /** Whether a fault's request is waiting for a webhook. */
  boolean isWriting() {
    return unanswered > 0;
  }

  private void send(Fault fault, String what, ApiRequest request, Duration patience, Consumer<ApiResponse> then) {
    unanswered++;
    Errand.run(world, request, patience, change -> {
      unanswered--;
      then.accept(change.result());
      noteWrite(fault, what, change.revisions());
    });
  }

  private void noteWrite(Fault fault, String what, List<Revision> revisions) {
    if (!revisions.isEmpty()) {
      world.trace().add(new Event.Faulted(fault, what, revisions));
    }
  }

  void advise(String advice) {
    world.notes().advise(advice);
  }
}
