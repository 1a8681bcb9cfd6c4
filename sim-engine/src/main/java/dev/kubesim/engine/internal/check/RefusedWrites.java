package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds failures that a controller catches, or that happen where no reconcile can be seen. Most refusals pass, or are
 * meant. So the check breaks only on a write that is invalid, if that is the last thing that its process did or heard.
 */
final class RefusedWrites implements Checker {
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  private static final int INVALID = 422;

  private record Address(String controller, String group, String plural, String namespace) {}

  private final WorldView world;
  private final Notes notes;
  private final ExpectedFailures expected;
  private final Set<String> accepted = new HashSet<>();
  private final Map<String, Event.Served> lastRefused = new LinkedHashMap<>();
  private final Map<Actor, Event.Served> lastWords = new LinkedHashMap<>();
  /** A request can land after its process has ended, which then had no chance to act on a refusal. */
  private final Set<Actor> ended = new HashSet<>();
  /** Invalid writes, until one of the same kind and namespace is accepted. */
  private final Map<Address, Event.Served> invalid = new LinkedHashMap<>();

  RefusedWrites(WorldView world, Notes notes, ExpectedFailures expected) {
    this.world = world;
    this.notes = notes;
    this.expected = expected;
  }

  @Override
  public Scope scope() {
    return Recovery.SCOPE;
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    switch (entry.event()) {
      case Event.Served served when served.target().isPresent() && world.actors().isUsers(served.work().actor()) ->
        request(served, served.target().get());
      case Event.Delivered(Actor actor, WatchEvent event) when !lastWords.isEmpty()
          && event.type() != WatchEvent.Type.BOOKMARK && !event.object().text("kind").equals("Lease") ->
        lastWords.remove(actor);
      case Event.Ended end -> {
        lastWords.remove(end.actor());
        ended.add(end.actor());
      }
      case Event.ReconcileEnded(Work work, String error) when !error.isEmpty() -> failed(work);
      default -> {
        // Nothing else bears on a refusal.
      }
    }
    return Judgement.HOLDS;
  }

  /** A failure that reached the end of a reconcile is judged there. Another thread may have made the write for it. */
  private void failed(Work reconcile) {
    Predicate<Event.Served> during =
        served -> served.work().actor().equals(reconcile.actor()) && served.sentNanos() >= reconcile.startNanos();
    Stream.of(lastWords, invalid, lastRefused).forEach(writes -> writes.values().removeIf(during));
  }

  private void request(Event.Served served, RequestTarget target) {
    Actor actor = served.work().actor();
    if (Kinds.isLease(target) || target.verb() == RequestTarget.Verb.WATCH) {
      return;
    }
    lastWords.remove(actor);
    if (served.method().equals("GET") || Kinds.isBackground(target) || target.plural().endsWith("reviews")) {
      return;
    }
    Address address = new Address(actor.controller(), target.group(), target.plural(), target.namespace());
    if (served.refusal().isEmpty()) {
      accepted.add(actor.controller());
      invalid.remove(address);
    } else if (!ended.contains(actor) && !wasNeedless(served) && !isExpected(served, target)) {
      lastRefused.put(actor.controller(), served);
      // A JSON patch whose test fails gets the same code, and is only a conflict.
      if (served.code() == INVALID && served.refusal().contains(" is invalid: ")) {
        lastWords.put(actor, served);
        invalid.put(address, served);
      }
    }
  }

  /** What it was to make is there already, or what it was to delete has gone. */
  private static boolean wasNeedless(Event.Served served) {
    return (served.code() == CONFLICT && served.method().equals("POST"))
        || (served.code() == NOT_FOUND && served.method().equals("DELETE"));
  }

  private boolean isExpected(Event.Served served, RequestTarget target) {
    return served.work().subject().filter(it -> expected.excuse(it.kind(), it.key().name())).isPresent()
        || Kinds.typeOf(world.server(), target).filter(type -> expected.excuse(type.kind(), target.name())).isPresent();
  }

  @Override
  public Judgement whenSettled() {
    for (Event.Served served : lastWords.values()) {
      RequestTarget target = served.target().orElseThrow();
      Optional<ResourceType> type = Kinds.typeOf(world.server(), target);
      if (type.isPresent()) {
        Compared written = new Compared(type.get(), object -> Metadata.name(object).equals(target.name()),
            List.of(Compared.ANY_FIELD));
        return new Judgement.UndecidedUntilLimit(Violation
            .atTheEnd(BuiltinCheck.RECOVERS, served.work().actor().controller() + " to get past a refusal",
                "its last request, to " + Phrases.request(target) + ", got " + served.code() + ": " + served.refusal(),
                Witness.at(served, written))
            .because(EventPhrases.site(served) + " makes a write that can never be accepted, and tells nobody.",
                "correct the write, or report the refusal in a status or an Event."));
      }
    }
    return Judgement.HOLDS;
  }

  @Override
  public void afterRun(Outcome outcome) {
    for (String controller : accepted) {
      notes.judged(BuiltinCheck.RECOVERS);
      notes.note("writes of " + controller, Miss.NONE);
    }
    lastRefused.forEach((controller, served) -> notes.note("writes of " + controller,
        Recovery.neverWorked(controller, "every write was refused", EventPhrases.refusal(served))));
    if (!world.scenario().ignored().contains(BuiltinCheck.RECOVERS) && outcome instanceof Outcome.Held) {
      invalid.forEach((address, served) -> notes.warn("a write of " + address.controller()
          + " was refused, and never made good: " + served.refusal()));
    }
  }
}
