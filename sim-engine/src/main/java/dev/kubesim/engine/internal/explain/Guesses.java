package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.Controller;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** For the scenario's own checks, which know nothing of causes: the things in a trace that often are one. */
final class Guesses {
  private static final int FORBIDDEN = 403;
  private static final int NOT_FOUND = 404;
  private static final int CONFLICT = 409;
  /** An edit that waits for this many reconciles of other objects is stuck in a backlog. */
  private static final int BACKLOG = 50;

  private final WorldView world;
  private final Outcome.Broken broken;
  private final List<Event> events;
  /** The requests of the controllers under test, latest first. */
  private final List<Event.Served> requests;

  Guesses(WorldView world, Outcome.Broken broken) {
    this.world = world;
    this.broken = broken;
    this.events = world.trace().entries().stream().map(Trace.Entry::event).toList();
    this.requests = events.reversed().stream().filter(Event.Served.class::isInstance).map(Event.Served.class::cast)
        .filter(served -> served.work().actor().underTest()
            && served.target().filter(target -> !Kinds.isBackground(target)).isPresent())
        .toList();
  }

  Optional<Failure.Hint> best() {
    return forbidden().or(() -> WebhookLines.notIdempotent(world)).or(this::repeatedRequest).or(this::revival)
        .or(this::undoneEdit).or(this::abandonedConflict).or(this::lookedTooEarly)
        .or(this::lastingError)
        .or(this::heldByFinalizer).or(this::unseenEdit).or(this::staleCreate).or(this::lostMemory);
  }

  /** A request to a service that broke a check, and that had been made before. */
  private Optional<Failure.Hint> repeatedRequest() {
    if (broken.atTheEnd() || events.isEmpty() || !(events.getLast() instanceof Event.Called last)
        || last.http().isEmpty()
        || last.method().equals("GET")) {
      return Optional.empty();
    }
    for (Event event : events.subList(0, events.size() - 1)) {
      if (event instanceof Event.Called first && first.name().equals(last.name()) && first.args().equals(last.args())) {
        return Optional
            .of(new Failure.Hint("the controller repeats " + last.name() + ", which had already taken effect.",
                "send an idempotency key, or first ask the service whether it has been done."));
      }
    }
    return Optional.empty();
  }

  /** A reconcile that made its own subject again. */
  private Optional<Failure.Hint> revival() {
    return requests.stream().filter(served -> served.method().equals("PATCH"))
        .flatMap(served -> served.revisions().stream().filter(served.work()::revives))
        .findFirst()
        .map(made -> new Failure.Hint("a server-side apply brought back " + made.type().kind() + " "
            + Metadata.name(made.object())
            + " just after it was deleted. The Java Operator SDK adds its finalizer that way.",
            "make spec required in the CRD, or configure the SDK with withUseSSAToPatchPrimaryResource(false)."));
  }

  /** An object whose last reconcile failed. */
  private Optional<Failure.Hint> lastingError() {
    Set<String> seen = new HashSet<>();
    for (Event event : broken.atTheEnd() ? events.reversed() : List.<Event>of()) {
      if (event instanceof Event.ReconcileEnded(Work work, String error)
          && work.subject().filter(subject -> seen.add(subject.uid())).isPresent() && !error.isEmpty()
          && !(world.actors().controllerOf(work.actor()).program() instanceof Controller.Builtin)) {
        return work.subject().map(subject -> new Failure.Hint(
            "the last reconcile of " + subject.kind() + " " + subject.key() + " failed with " + error,
            "handle that error; if it passes with time, allow more retries. The replay file has the log."));
      }
    }
    return Optional.empty();
  }

  private Optional<Failure.Hint> heldByFinalizer() {
    return world.server().types().stream().filter(_ -> broken.atTheEnd())
        .flatMap(type -> world.server().objects(type).stream()).filter(Metadata::isBeingDeleted)
        .flatMap(object -> object.object("metadata").array("finalizers").texts().stream()
            .map(finalizer -> new Failure.Hint(object.text("kind") + " " + Metadata.name(object)
                + " was deleted, but still has the finalizer " + finalizer + ".",
                "remove the finalizer once the clean-up is done, and try again until it is.")))
        .findFirst();
  }

  /** The last request of its method to each path, if it got this answer. */
  private Stream<Event.Served> lastAnswered(int code) {
    Set<String> seen = new HashSet<>();
    return requests.stream().filter(served -> seen.add(served.method().equals("GET") + served.uri()))
        .filter(served -> served.code() == code);
  }

  private Optional<Failure.Hint> forbidden() {
    return lastAnswered(FORBIDDEN).findFirst()
        .map(served -> new Failure.Hint(EventPhrases.site(served) + " was refused: " + served.refusal(),
            "allow the request, or handle the refusal."));
  }

  /** A controller's update that put a spec back to what it was before a step. */
  private Optional<Failure.Hint> undoneEdit() {
    List<Revision> edits =
        events.stream().filter(Event.Stepped.class::isInstance).flatMap(step -> step.revisions().stream()).toList();
    return requests.stream().filter(served -> served.method().equals("PUT") && served.revisions().stream()
        .anyMatch(write -> edits.stream().anyMatch(edit -> undoes(write, edit)))).findFirst()
        .map(served -> new Failure.Hint(
            EventPhrases.site(served) + " wrote a stale copy without a resourceVersion, and undid an edit.",
            "keep the resourceVersion that was read, or patch only the fields that the controller manages."));
  }

  private static boolean undoes(Revision write, Revision edit) {
    return write.before() != null && edit.before() != null && write.number() > edit.number()
        && Metadata.uid(write.object()).equals(Metadata.uid(edit.object()))
        && !write.object().object("spec").equals(write.before().object("spec"))
        && write.object().object("spec").equals(edit.before().object("spec"));
  }

  private Optional<Failure.Hint> abandonedConflict() {
    return lastAnswered(CONFLICT)
        .filter(served -> broken.atTheEnd() && !served.method().equals("POST") && !isOfABuiltin(served))
        .filter(served -> events.stream()
            .noneMatch(event -> event instanceof Event.ReconcileEnded end && end.work() == served.work()
                && !end.error().isEmpty()))
        .findFirst()
        .map(served -> new Failure.Hint(
            EventPhrases.site(served) + " wrote from a stale copy, was refused with a conflict, and never tried again.",
            "let the conflict fail the reconcile, so that it is retried, or patch without a resourceVersion."));
  }

  private boolean isOfABuiltin(Event.Served served) {
    return world.actors().controllerOf(served.work().actor()).program() instanceof Controller.Builtin;
  }

  private Optional<Failure.Hint> lookedTooEarly() {
    return lastAnswered(NOT_FOUND).filter(served -> served.method().equals("GET"))
        .flatMap(served -> events.subList(events.indexOf(served), events.size()).stream()
            .filter(Event.Stepped.class::isInstance).flatMap(step -> step.revisions().stream())
            .filter(made -> made.before() == null && served.target()
                .filter(
                    it -> it.plural().equals(made.type().plural()) && it.name().equals(Metadata.name(made.object())))
                .isPresent())
            .map(made -> new Failure.Hint(
                EventPhrases.site(served) + " looked for " + made.type().kind() + " " + Metadata.name(made.object())
                    + " before it existed, and never looked again.",
                "watch that kind, or try again later; or install it first, with a hook weight or a sync wave.")))
        .findFirst();
  }

  /** What became of the last edit that a step made to an object that is reconciled. */
  private Optional<Failure.Hint> unseenEdit() {
    Optional<Event> step = events.reversed().stream()
        .filter(event -> event instanceof Event.Stepped && !event.revisions().isEmpty()).findFirst();
    if (!broken.atTheEnd() || step.isEmpty()) {
      return Optional.empty();
    }
    Revision edit = step.get().revisions().getLast();
    Predicate<Work.Subject> isEdited = subject -> subject.uid().equals(Metadata.uid(edit.object()));
    List<Work.Subject> since = subjects(events.subList(events.indexOf(step.get()), events.size()));
    long ahead = since.stream().takeWhile(isEdited.and(it -> it.resourceVersion() >= edit.number()).negate()).count();
    if (ahead == since.size()) {
      return Optional.of(new Failure.Hint("no reconcile ever saw the last edit, so its event was lost or filtered out.",
          "check the controller's event filters, and the release of its SDK."))
          .filter(_ -> edit.after() != null && subjects(events).stream().anyMatch(isEdited));
    }
    return Optional.of(new Failure.Hint("the last edit waited in the queue behind " + ahead + " other reconciles.",
        "let real changes overtake a resync, or add workers.")).filter(_ -> ahead >= BACKLOG);
  }

  private static List<Work.Subject> subjects(List<Event> some) {
    return some.stream()
        .flatMap(event -> event instanceof Event.ReconcileStarted(Work work) ? work.subject().stream() : Stream.empty())
        .toList();
  }

  /** The latest create that followed a read of a cache which lacked the one before it. */
  private Optional<Failure.Hint> staleCreate() {
    Map<ResourceType, Event.Served> later = new HashMap<>();
    for (Event.Served served : requests) {
      for (Revision made : served.revisions()) {
        Event.Served next = made.before() == null ? later.put(made.type(), served) : null;
        if (next != null && next.work() != served.work() && next.work().actor().equals(served.work().actor())
            && next.work().readOf(made.type()).filter(read -> read.resourceVersion() < made.number()).isPresent()) {
          return Optional.of(new Failure.Hint(
              EventPhrases.site(next) + " created a " + made.type().kind() + " from a cache that lacked "
                  + Metadata.name(made.object()) + ", which it had created before.",
              "ask the API server before such a create, or track creates until the cache shows them."));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Failure.Hint> lostMemory() {
    return events.stream()
        .filter(event -> event instanceof Event.Faulted faulted
            && (faulted.fault() instanceof Fault.Crash || faulted.fault() instanceof Fault.Failover))
        .findFirst()
        .map(_ -> new Failure.Hint(
            "the controller relies on something that it held only in memory, and lost with its process.",
            "work everything out from the cluster's objects, and give what it creates fixed names."));
  }
}
