package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.FaultKind;
import java.util.HashMap;
import java.util.Map;

/** Advises on conflicts that a user's controller brings on itself. One from a stale cache is ordinary. */
final class ConflictAdvisor implements Checker {
  private static final int CONFLICT = 409;

  private record Copy(Actor actor, String plural, ObjectKey key) {}

  private final WorldView world;
  private final Notes notes;
  /** A process's last accepted write to each object. */
  private final Map<Copy, Event.Served> written = new HashMap<>();
  /** Its last conflict, until it could have got a newer copy. */
  private final Map<Copy, Event.Served> refused = new HashMap<>();
  private final Map<Actor, Long> lastDeliveryNanos = new HashMap<>();
  /** After an error of the server, the client library sends a request again by itself. */
  private boolean disrupted;

  ConflictAdvisor(WorldView world, Notes notes) {
    this.world = world;
    this.notes = notes;
  }

  @Override
  public Scope scope() {
    return Scope.of().needing(Sight.USERS_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    disrupted |= entry.event() instanceof Event.Faulted it && it.fault().kind().mix() != FaultKind.Mix.DEFAULT;
    if (!disrupted && entry.event() instanceof Event.Served served
        && served.target().filter(it -> !Kinds.isBackground(it)).isPresent()
        && world.actors().isUsers(served.work().actor())) {
      request(served, served.target().get());
    } else if (entry.event() instanceof Event.Delivered delivery && delivery.actor().underTest()) {
      lastDeliveryNanos.put(delivery.actor(), entry.nanos());
    }
    return Judgement.HOLDS;
  }

  private void request(Event.Served served, RequestTarget target) {
    Actor actor = served.work().actor();
    Copy copy = new Copy(actor, target.plural(), new ObjectKey(target.namespace(), target.name()));
    // The same code answers a create of what exists, and an apply of another manager's field.
    if (served.code() != CONFLICT || !served.refusal().contains("the object has been modified")) {
      refused.keySet().removeIf(other -> other.actor().equals(actor) && other.plural().equals(target.plural()));
      if (!served.revisions().isEmpty()) {
        written.put(copy, served);
      } else if (served.method().equals("GET")) {
        written.remove(copy);
      }
      return;
    }
    // The library writes the status of an error itself.
    if (served.work().hasFailed()) {
      return;
    }
    Event.Served before = refused.put(copy, served);
    if (before != null && isOneAttempt(before, served)
        && lastDeliveryNanos.getOrDefault(actor, 0L) < before.sentNanos()) {
      notes.advise(actor.controller() + " answers a conflict on " + target.resource() + " by sending the same"
          + " resourceVersion again, which can never succeed; read the object anew before each try");
    }
    Event.Served own = written.get(copy);
    if (own != null && isOneAttempt(own, served)
        && Kinds.typeOf(world.server(), target).flatMap(type -> world.server().object(type, copy.key()))
            .filter(object -> Metadata.resourceVersion(object) == own.revisions().getLast().number()).isPresent()) {
      notes.advise(actor.controller() + " conflicts with its own writes to " + target.resource()
          + "; use the object that a write returns, or patch");
    }
  }

  /** In one reconcile; or, where those cannot be seen, with no fresh look at a cache between. */
  private boolean isOneAttempt(Event.Served first, Event.Served second) {
    if (first.work().subject().isPresent() || second.work().subject().isPresent()) {
      return first.work() == second.work();
    }
    return Kinds.typeOf(world.server(), second.target().orElseThrow()).flatMap(second.work()::readOf)
        .filter(read -> read.nanos() > first.sentNanos()).isEmpty()
        && (first.work() == second.work() || second.work().cause().byTimer()
            || second.work().startNanos() == first.work().activeNanos());
  }
}
