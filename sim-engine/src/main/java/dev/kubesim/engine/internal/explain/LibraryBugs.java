package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Matches a failure with a {@link LibraryBug}: the process must use an affected release, and show the bug's steps. */
final class LibraryBugs {
  /** A quiet watch is also resumed from one version, but minutes apart. */
  private static final int FUTILE_RESUMPTIONS = 5;

  private final WorldView world;
  private final Outcome.Broken broken;
  private final List<Trace.Entry> entries;
  private final List<Event.Served> requests = new ArrayList<>();

  LibraryBugs(WorldView world, Outcome.Broken broken) {
    this.world = world;
    this.broken = broken;
    this.entries = world.trace().entries();
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.Served served && served.work().actor().underTest()
          && served.target().isPresent()) {
        requests.add(served);
      }
    }
  }

  Optional<Failure.Hint> match() {
    for (LibraryBug bug : LibraryBug.values()) {
      Stream<Actor> showing = switch (bug) {
        case LEADS_BEFORE_WRITING -> breakingWrite().filter(this::leadsBeforeWriting).map(LibraryBugs::actor);
        case JUDGES_BY_OWN_LEASE -> requests.stream().filter(this::takesLeaseEarly).map(LibraryBugs::actor);
        case RECONNECTS_FOR_EVER -> stuckWatchers();
        case INDEX_NOT_FILLED -> breakingWrite().filter(this::overlooksChildren).map(LibraryBugs::actor);
        case DROPS_EVENT -> requestsOfLastReconciles().filter(this::swallowsAChange).map(LibraryBugs::actor);
        case MISSES_NAMESAKE -> missersOfNamesakes();
        case DROPS_NAMESAKE -> overtaken();
        case STATUS_LANDS_ON_NAMESAKE -> {
          RunIndex run = new RunIndex(world.trace());
          yield lastStatusWrites().filter(write -> landsOnANamesake(write, run)).map(LibraryBugs::actor);
        }
      };
      Optional<Failure.Hint> hint =
          showing.flatMap(actor -> bug.in(world.actors().releases(actor)).stream()).findFirst();
      if (hint.isPresent()) {
        return hint;
      }
    }
    return broken.atTheEnd() ? UnsyncedController.in(world.logs().lines(), entries) : Optional.empty();
  }

  private static Actor actor(Event.Served served) {
    return served.work().actor();
  }

  private static RequestTarget target(Event.Served served) {
    return served.target().orElseThrow();
  }

  private Stream<Event.Served> breakingWrite() {
    return requests.reversed().stream()
        .filter(served -> !served.revisions().isEmpty() && !Kinds.isBackground(target(served)))
        .limit(broken.atTheEnd() ? 0 : 1);
  }

  private boolean isAboutLeaders() {
    return broken.check().equals(BuiltinCheck.SINGLE_LEADER.label());
  }

  /** Its first look at the Lease found its own name there, it had not reconciled before, and never held it. */
  private boolean leadsBeforeWriting(Event.Served write) {
    Actor writer = actor(write);
    String lastHolder = "";
    boolean foundItself = false;
    for (Event.Served served : requests) {
      boolean own = actor(served).equals(writer);
      if (!Kinds.isLease(target(served))) {
        if (own && !foundItself && served.work().subject().isPresent()) {
          return false;
        }
      } else if (!served.revisions().isEmpty()) {
        if (own) {
          return false;
        }
        lastHolder = actor(served).name();
      } else if (own) {
        foundItself |= lastHolder.equals(writer.name());
      }
    }
    return isAboutLeaders() && foundItself;
  }

  private boolean takesLeaseEarly(Event.Served served) {
    for (Revision revision : served.revisions()) {
      if (isAboutLeaders() && Kinds.isLease(revision.type()) && revision.before() != null) {
        JsonObject old = revision.before().object("spec");
        JsonObject now = revision.object().object("spec");
        long seconds = old.integer("leaseDurationSeconds", 0);
        return !old.text("holderIdentity").isEmpty() && !old.text("holderIdentity").equals(now.text("holderIdentity"))
            && now.integer("leaseDurationSeconds", 0) < seconds && old.has("renewTime") && now.has("renewTime")
            && Instant.parse(now.text("renewTime")).isBefore(Instant.parse(old.text("renewTime")).plusSeconds(seconds));
      }
    }
    return false;
  }

  /** Those that were still resuming one watch from one version when the run ended. */
  private Stream<Actor> stuckWatchers() {
    if (entries.stream().noneMatch(
        entry -> entry.event() instanceof Event.Faulted it && it.fault().kind() == FaultKind.SILENT_EXPIRY)) {
      return Stream.empty();
    }
    Map<List<Object>, List<Event.Served>> watches = new LinkedHashMap<>();
    for (Event.Served served : requests) {
      if (target(served).verb() == RequestTarget.Verb.WATCH) {
        watches.computeIfAbsent(List.of(actor(served), target(served).plural(), target(served).namespace(),
            target(served).query().getOrDefault("resourceVersion", "")), _ -> new ArrayList<>()).add(served);
      }
    }
    long lastMinutes = world.nanos() - Duration.ofMinutes(2).toNanos();
    return watches.values().stream()
        .filter(tries -> tries.size() >= FUTILE_RESUMPTIONS && tries.getLast().sentNanos() >= lastMinutes)
        .map(tries -> actor(tries.getLast()));
  }

  /** A create, by the first reconcile to write in a process whose cache had such objects already. */
  private boolean overlooksChildren(Event.Served write) {
    return write.method().equals("POST") && write.revisions().stream()
        .anyMatch(made -> write.work().readOf(made.type())
            .filter(read -> !world.history().asOf(made.type(), read.resourceVersion()).isEmpty()).isPresent())
        && requests.stream().noneMatch(other -> !other.revisions().isEmpty() && !Kinds.isBackground(target(other))
            && actor(other).equals(actor(write)) && other.work() != write.work());
  }

  /** Those that last reconciled a name under an earlier UID, and have since had the new object only from a list. */
  private Stream<Actor> missersOfNamesakes() {
    Map<List<Object>, Work> lastReconciles = new LinkedHashMap<>();
    Set<String> delivered = new HashSet<>();
    for (Trace.Entry entry : broken.atTheEnd() ? entries : List.<Trace.Entry>of()) {
      if (entry.event() instanceof Event.ReconcileStarted(Work work)) {
        work.subject().ifPresent(subject -> lastReconciles.put(List.of(subject.kind(), subject.key()), work));
      } else if (entry.event() instanceof Event.Delivered(Actor actor, WatchEvent event) && actor.underTest()
          && event.type() == WatchEvent.Type.ADDED) {
        delivered.add(Metadata.uid(event.object()));
      }
    }
    return lastReconciles.values().stream().filter(work -> {
      Work.Subject old = work.subject().orElseThrow();
      return world.server().findType(old.kind()).flatMap(type -> world.server().object(type, old.key()))
          .map(Metadata::uid).filter(uid -> !uid.equals(old.uid()) && !delivered.contains(uid)).isPresent();
    }).map(Work::actor);
  }

  private Stream<Actor> overtaken() {
    return broken.atTheEnd() ? OvertakenCleanUps.in(entries) : Stream.empty();
  }

  /** Whether it fits the one bug that neither a release nor an operator's own code can avoid. */
  boolean isUnavoidable() {
    return overtaken()
        .anyMatch(actor -> LibraryBug.DROPS_NAMESAKE.in(world.actors().releases(actor)).isPresent());
  }

  /** Those that the broken check may have read: the breaking write, or the last to each object. */
  private Stream<Event.Served> lastStatusWrites() {
    Set<String> seen = new HashSet<>();
    return (broken.atTheEnd() ? requests.reversed().stream() : breakingWrite())
        .filter(served -> target(served).subresource().equals("status") && !served.revisions().isEmpty()
            && seen.add(Metadata.uid(served.revisions().getFirst().object())));
  }

  /** A client's retry comes from another thread, so it is the task that tells which reconcile a write is of. */
  private static boolean landsOnANamesake(Event.Served write, RunIndex run) {
    Revision written = write.revisions().getFirst();
    return run.entryOf(write).flatMap(run::taskOf).flatMap(Task::subjectAsRead)
        .filter(subject -> subject.kind().equals(written.type().kind())
            && subject.key().equals(ObjectKey.of(written.object()))
            && !subject.uid().equals(Metadata.uid(written.object())))
        .isPresent();
  }

  @SuppressWarnings("ReferenceEquality") // Each reconcile has one.
  private Stream<Event.Served> requestsOfLastReconciles() {
    Map<String, Work> lastByUid = new HashMap<>();
    for (Trace.Entry entry : broken.atTheEnd() ? entries : List.<Trace.Entry>of()) {
      if (entry.event() instanceof Event.ReconcileStarted(Work work)) {
        work.subject().ifPresent(subject -> lastByUid.put(subject.uid(), work));
      }
    }
    return requests.stream().filter(
        served -> served.work().subject().filter(subject -> lastByUid.get(subject.uid()) == served.work()).isPresent());
  }

  /** A write to its own subject, around which a step changed that object unseen. */
  private boolean swallowsAChange(Event.Served write) {
    Work.Subject subject = write.work().subject().orElse(null);
    if (subject == null || write.method().equals("GET") || !target(write).name().equals(subject.key().name())) {
      return false;
    }
    long changed = 0;
    boolean deliveredMeanwhile = false;
    for (Trace.Entry entry : entries) {
      switch (entry.event()) {
        case Event.Stepped step -> changed = step.revisions().stream()
            .filter(it -> Metadata.uid(it.object()).equals(subject.uid())).mapToLong(Revision::number).max()
            .orElse(changed);
        case Event.Delivered(Actor actor, WatchEvent event) when actor.equals(actor(write)) -> deliveredMeanwhile |=
            changed > subject.resourceVersion() && Metadata.resourceVersion(event.object()) == changed
                && entry.nanos() >= write.sentNanos();
        default -> {
          // Nothing else bears on it.
        }
      }
    }
    return deliveredMeanwhile;
  }
}
