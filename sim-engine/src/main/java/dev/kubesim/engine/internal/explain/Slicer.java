package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Revision;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Goes back from a witness to what led to it. Nearly everything in a run happened before its failure, so an edge is
 * followed only where it changed a field that was compared, or an object that the task at hand had read.
 */
final class Slicer {
  /** Fewer like writes than this are no loop. */
  static final int LOOP = 3;
  private static final int LONGEST_CYCLE = 5;
  /** Of the changes that one read found, or of the objects that a check compared one by one. */
  private static final int LATEST = 2;

  private final RunIndex run;
  private final Witness witness;
  private final Clues clues = new Clues();
  private final List<Compared> counted;
  private final TaskReads looks;
  private final Optional<Trace.Entry> breaking;
  private Optional<Trace.Entry> culprit = Optional.empty();

  private Slicer(RunIndex run, Witness witness) {
    this.run = run;
    this.witness = witness;
    breaking = witness.event().flatMap(run::entryOf);
    List<Revision> revisions = witness.event().map(Event::revisions).orElse(List.of());
    counted = witness.compared().stream()
        .filter(
            it -> it.fields().isEmpty() || (revisions.stream().anyMatch(it::isCountChangedBy) && hasSeveral(run, it)))
        .toList();
    looks = new TaskReads(run, counted);
  }

  private static boolean hasSeveral(RunIndex run, Compared compared) {
    return run.writes().stream().filter(write -> compared.isCountChangedBy(write.revision())).map(Write::object)
        .distinct().count() > 1;
  }

  static Evidence slice(RunIndex run, Witness witness) {
    return new Slicer(run, witness).evidence();
  }

  private Evidence evidence() {
    Optional<MissingWrite> aftermath = Optional.empty();
    Optional<Write> write = breaking.flatMap(this::writeOf);
    if (witness.repeats() && write.isPresent()) {
      keepLoop(write.get());
    } else if (write.isPresent()) {
      clues.keep(write.get(), Clues.WITNESS);
      explain(lastAskedFor(write.get()), Clues.WITNESS);
      keepCompared(write);
    } else if (breaking.isPresent() && breaking.get().event() instanceof Event.Called call) {
      keepCalls(breaking.get(), call);
    } else {
      breaking.ifPresent(entry -> clues.keep(entry.event() instanceof Event.Served served
          ? new Clue.Refused(entry, served, false)
          : new Clue.Happened(entry), Clues.WITNESS));
      aftermath = Optional.of(keepMissing());
    }
    int end = breaking.map(Trace.Entry::id).orElse(run.trace().entries().size());
    new Circumstances(run, clues, end, aftermath.isPresent()).keep();
    return new Evidence(witness, clues, culprit, aftermath);
  }

  private Optional<Write> writeOf(Trace.Entry entry) {
    List<Write> writes = run.writesBy(entry);
    return writes.stream().filter(this::isCompared).findFirst().or(() -> writes.stream().findFirst());
  }

  private boolean isCompared(Write write) {
    return witness.compared().stream().anyMatch(write::affects);
  }

  /**
   * The cluster may carry requests out in another order than they were made. Of the writes that have moved a count the
   * way that {@code last} does, this is the one that a controller asked for last.
   */
  private Write lastAskedFor(Write last) {
    Write decisive = last;
    if (!last.isByCluster() || !originOf(last).isByControllerUnderTest()) {
      return decisive;
    }
    for (Compared compared : counted.stream().filter(it -> it.isCountChangedBy(last.revision())).toList()) {
      for (Write write : lastWrites(compared, last.version())) {
        Write origin = originOf(write);
        if (adds(compared, write) == adds(compared, last) && origin.isByControllerUnderTest()
            && origin.version() > originOf(decisive).version()) {
          decisive = write;
        }
      }
    }
    return decisive;
  }

  private static boolean adds(Compared compared, Write write) {
    return compared.has(write.revision().type(), write.revision().after());
  }

  /** For each object, the last write up to a version that changed what is compared. Oldest first. */
  private List<Write> lastWrites(Compared compared, long version) {
    boolean counts = counted.contains(compared);
    List<Write> writes = new ArrayList<>();
    for (ObjectId object : run.objectsOf(compared.type().kind())) {
      run.lastWrite(object, version, it -> counts ? compared.isCountChangedBy(it.revision()) : it.affects(compared))
          .ifPresent(writes::add);
    }
    writes.sort(Comparator.comparingLong(Write::version));
    return writes;
  }

  private MissingWrite keepMissing() {
    Optional<Write> latest = run.writes().reversed().stream().filter(this::isCompared).findFirst();
    MissingWrite aftermath = new MissingWrite(run, looks, witness.compared(), latest.map(this::originOf));
    keepCompared(Optional.empty());
    if (aftermath.wrongWrite().isPresent()) {
      explain(latest.orElseThrow(), Clues.WITNESS);
      keepPrevious(latest.orElseThrow());
    }
    aftermath.keep(clues);
    aftermath.stimulus().ifPresent(stimulus -> keepSteps(stimulus.object(), stimulus.version(), Clues.CAUSE));
    if (aftermath.wrongWrite().isEmpty()) {
      aftermath.lastTask().ifPresent(task -> keepInputs(task, task.last(), Optional.empty()));
    }
    for (Clue.Refused refused : clues.needed(Clue.Refused.class)) {
      keepRival(refused);
    }
    return aftermath;
  }

  /** What a conflict was with, and the read that lacked it. */
  private void keepRival(Clue.Refused refused) {
    ObjectId object = run.objectOf(refused.request()).orElse(null);
    if (object != null && refused.request().code() == HttpURLConnection.HTTP_CONFLICT) {
      run.lastWrite(object, run.lineage().versionAt(refused.entry().id()), _ -> true)
          .ifPresent(rival -> clues.keep(rival, Clues.INDIRECT));
      for (TaskRead look : run.taskOf(refused.entry()).map(task -> looks.of(task, refused.entry())).orElse(List.of())) {
        if (look.objects().contains(object) && !look.lacked().isEmpty()) {
          clues.keep(new Clue.Looked(look), Clues.INDIRECT);
        }
      }
    }
  }

  /** The writes that left the compared objects as the check found them. */
  private void keepCompared(Optional<Write> last) {
    long version = last.map(Write::version).orElse(Long.MAX_VALUE);
    for (Compared compared : witness.compared()) {
      List<Write> writes = lastWrites(compared, version);
      if (counted.contains(compared)) {
        // Too many is told by those that came, and too few by those that went.
        Predicate<Write> adds = write -> adds(compared, write);
        boolean tooMany = last.map(adds::test).orElse(writes.stream().anyMatch(adds));
        writes.stream().filter(write -> adds.test(write) == tooMany)
            .forEach(write -> keepWithOrigin(write, Clues.CAUSE));
      } else if (last.filter(write -> write.affects(compared)).isEmpty()) {
        writes.reversed().stream().limit(LATEST)
            .filter(write -> write == writes.getLast() || !run.trace().isSetUp(write.entry().id() - 1))
            .forEach(write -> keepEachField(compared, write));
      }
    }
    last.ifPresent(this::keepPrevious);
  }

  /** The last write of each compared field of an object, given the last of any. */
  private void keepEachField(Compared compared, Write latest) {
    keepWithOrigin(latest, Clues.CAUSE);
    for (String field : compared.fields()) {
      Compared one = new Compared(compared.type(), compared.selects(), List.of(field));
      run.lastWrite(latest.object(), latest.version(), write -> write.affects(one))
          .ifPresent(write -> keepWithOrigin(write, Clues.INDIRECT));
    }
  }

  /** The write that this one overwrote. */
  private void keepPrevious(Write write) {
    if (write.verb() != Write.Verb.CREATE) {
      run.lastWrite(write.object(), write.version() - 1,
          it -> it.verb() == Write.Verb.CREATE || (write.verb() == Write.Verb.UPDATE && write.sharesAFieldWith(it)))
          .ifPresent(previous -> keepWithOrigin(previous, Clues.INDIRECT));
    }
  }

  private void keepWithOrigin(Write write, int distance) {
    clues.keep(write, distance);
    Write origin = originOf(write);
    clues.keep(origin, origin == write ? distance : distance + 1);
    run.taskOf(origin.entry()).ifPresent(task -> {
      looks.subjectsOf(task).forEach(subject -> keepSteps(subject, origin.version(), distance + 1));
      if (distance == Clues.CAUSE && task.writes().getFirst() == origin) {
        looks.of(task, origin.entry()).stream().filter(TaskRead::counts)
            .forEach(look -> clues.keep(new Clue.Looked(look), Clues.CONTEXT));
      }
    });
  }

  /** The cluster's own controllers only carry out what was asked of an object or its owners. This is that write. */
  private Write originOf(Write write) {
    Write origin = write;
    while (origin.isByCluster()) {
      Write effect = origin;
      long before = effect.version() - 1;
      Optional<Write> asked = effect.verb() == Write.Verb.UPDATE
          ? run.lastWrite(effect.object(), before, Slicer::asks)
          : run.ownersOf(effect.object()).stream().flatMap(it -> run.lastWrite(it, before, Slicer::asks).stream())
              .findFirst();
      if (asked.isEmpty()) {
        return write;
      }
      origin = asked.get();
    }
    return origin;
  }

  private static boolean asks(Write write) {
    return write.verb() != Write.Verb.UPDATE || write.changes().stream().anyMatch(it -> it.path().startsWith("spec."));
  }

  /** The scenario's last word on an object, the step that made it, and the one before the last. */
  private void keepSteps(ObjectId object, long version, int distance) {
    List<Write> steps = run.writesTo(object).reversed().stream()
        .filter(write -> write.version() <= version && write.entry().event() instanceof Event.Stepped).toList();
    steps.stream().limit(LATEST).forEach(step -> clues.keep(step, Math.max(distance, Clues.CONTEXT)));
    steps.stream().findFirst().ifPresent(step -> clues.keep(step, distance));
    steps.stream().filter(step -> step.verb() == Write.Verb.CREATE).findFirst()
        .ifPresent(step -> clues.keep(step, Math.max(distance, Clues.SETTING)));
  }

  private void explain(Write write, int distance) {
    clues.keep(write, distance);
    Write origin = originOf(write);
    clues.keep(origin, distance);
    keepSteps(origin.object(), origin.version(), Clues.INDIRECT);
    run.taskOf(origin.entry()).ifPresent(task -> {
      culprit = Optional.of(origin.entry());
      task.writes().stream().filter(other -> other.likeness().equals(origin.likeness()))
          .forEach(sibling -> clues.keep(sibling, distance));
      keepInputs(task, origin.entry(), Optional.of(origin));
    });
  }

  private void keepCalls(Trace.Entry last, Event.Called call) {
    culprit = Optional.of(last);
    for (Trace.Entry entry : run.trace().entries().subList(0, last.id())) {
      if (entry.event() instanceof Event.Called other && other.name().equals(call.name())) {
        clues.keep(entry, entry.id() == last.id() ? Clues.WITNESS : Clues.CAUSE);
      }
    }
    run.taskOf(last).ifPresent(task -> keepInputs(task, last, Optional.empty()));
  }

  /** What a task acted on: the steps on its subject, what it missed, and what was new to it. */
  private void keepInputs(Task task, Trace.Entry action, Optional<Write> write) {
    long version = run.lineage().versionAt(action.id());
    looks.subjectsOf(task).forEach(subject -> keepSteps(subject, version, Clues.INDIRECT));
    List<TaskRead> all = looks.of(task, action);
    for (TaskRead look : all) {
      List<Write> missed = look.missed().stream().filter(it -> matters(it, look, all, write)).toList();
      if (!missed.isEmpty()) {
        keepMissed(look.missing(missed));
      } else if (look.counts() || look.unwatched().stream().anyMatch(it -> it.isBy(task.actor().controller()))) {
        clues.keep(new Clue.Looked(look), Clues.INDIRECT);
      } else {
        keepNews(look);
      }
    }
    if (write.isPresent() || action.event() instanceof Event.Called) {
      run.triggerOf(action).filter(Write::isNews).ifPresent(trigger -> clues.keep(trigger, Clues.CONTEXT));
      for (Trace.Entry entry : task.events()) {
        if (entry.id() < action.id() && (entry.event() instanceof Event.Called
            || (entry.event() instanceof Event.Served served && MissingWrite.isRefusal(served)))) {
          clues.keep(entry.event() instanceof Event.Served served
              ? new Clue.Refused(entry, served, false)
              : new Clue.Happened(entry), Clues.CONTEXT);
        }
      }
    }
  }

  /** A cache is nearly always a little behind, and that is mostly harmless. */
  private boolean matters(Write missed, TaskRead look, List<TaskRead> all, Optional<Write> write) {
    if (write.flatMap(it -> it.undone(missed)).isPresent()) {
      return true;
    }
    if (all.stream().anyMatch(other -> other.shows(missed))) {
      return false;
    }
    if (look.counts() || isCompared(missed) || write.filter(it -> it.object().equals(missed.object())).isPresent()) {
      return true;
    }
    return missed.version() <= look.serverVersion() && (missed.verb() != Write.Verb.UPDATE
        || missed.entry().event() instanceof Event.Stepped
        || run.lineage().holdupOf(look.task().actor(), look.kind(), missed.version()).isPresent());
  }

  private void keepMissed(TaskRead look) {
    clues.keep(new Clue.Looked(look), Clues.CAUSE);
    Actor reader = look.task().actor();
    // Of an object that it knew nothing of, what became of it since is beside the point.
    List<Write> missed = look.missed().stream().filter(write -> !write.isByCluster() || look.missed().stream()
        .noneMatch(made -> made.verb() == Write.Verb.CREATE && made != write && made.object().equals(write.object())))
        .toList();
    for (Write write : look.counts() ? missed : missed.subList(Math.max(0, missed.size() - LATEST), missed.size())) {
      keepWithOrigin(write, Clues.CAUSE);
    }
    for (Write write : look.lacked()) {
      run.lineage().holdupOf(reader, look.kind(), write.version()).ifPresent(it -> clues.keep(it, Clues.CAUSE));
    }
    if (!look.counts()) {
      look.objects().stream().limit(LATEST).forEach(object -> keepSteps(object, look.version(), Clues.INDIRECT));
      return;
    }
    // Of a batch that the cache had in part, the part that had come.
    for (Write lacked : look.lacked()) {
      for (Write sibling : run.taskOf(lacked.entry()).map(Task::writes).orElse(List.of())) {
        if (look.shows(sibling) && sibling.likeness().equals(lacked.likeness())) {
          run.lineage().arrivalOf(reader, look.kind(), sibling.version())
              .filter(arrival -> arrival.event() instanceof Event.Delivered)
              .ifPresent(delivery -> clues.keep(delivery, Clues.CONTEXT));
        }
      }
    }
  }

  /** What others had changed in the objects that a task read, since its predecessor began. */
  private void keepNews(TaskRead look) {
    Task task = look.task();
    int since = run.tasks().stream().filter(other -> other.continues(task) && other.last().id() < task.first().id())
        .mapToInt(other -> other.first().id()).max().orElse(0);
    List<Write> news = look.objects().stream().flatMap(object -> run.writesTo(object).stream())
        .filter(write -> look.shows(write) && write.isNews() && !write.isBy(task.actor().controller())
            && !run.trace().isSetUp(write.entry().id() - 1)
            && (write.entry().id() > since || write.entry().event() instanceof Event.Stepped))
        .sorted(Comparator.comparingLong(Write::version).reversed()).limit(LATEST).toList();
    for (Write write : news) {
      if (write.entry().event() instanceof Event.Stepped) {
        keepSteps(write.object(), look.version(), Clues.INDIRECT);
      } else if (culprit.isPresent()) {
        clues.keep(write, Clues.INDIRECT);
        clues.keep(originOf(write), Clues.CONTEXT);
        clues.keep(new Clue.Looked(look.missing(List.of())), Clues.INDIRECT);
      }
    }
  }

  /** Follows each write to the one that set it off, until one is like a later one. */
  private void keepLoop(Write last) {
    Set<String> cycle = new HashSet<>();
    Optional<Write> next = Optional.of(last);
    while (next.isPresent() && cycle.size() < LONGEST_CYCLE && cycle.add(next.get().likeness())) {
      next = run.triggerOf(next.get().entry());
    }
    run.lastWrite(last.object(), last.version() - 1, last::sharesAFieldWith)
        .ifPresent(previous -> cycle.add(previous.likeness()));
    Map<String, List<Write>> turns = new LinkedHashMap<>();
    for (Write write : run.writes()) {
      if (write.version() <= last.version() && cycle.contains(write.likeness())) {
        turns.computeIfAbsent(write.likeness(), _ -> new ArrayList<>()).add(write);
      }
    }
    culprit = Optional.of(last.entry());
    clues.keep(last, Clues.WITNESS);
    if (last.entry().event() instanceof Event.Served served) {
      FieldChange.sentOver(last.revision().object(), served).stream().filter(it -> it.before() != null).findFirst()
          .ifPresent(change -> clues.keep(new Clue.Respelt(last, change), Clues.CAUSE));
    }
    for (List<Write> alike : turns.values()) {
      if (alike.size() >= LOOP) {
        alike.forEach(write -> clues.keep(write, Clues.CAUSE));
        // Its first turn may be an ordinary write that only looks like the rest.
        Write early = alike.get(1);
        run.taskOf(early.entry()).ifPresent(
            task -> looks.subjectsOf(task).forEach(subject -> keepSteps(subject, last.version(), Clues.INDIRECT)));
        run.lastWrite(early.object(), early.version(), write -> write.verb() == Write.Verb.CREATE)
            .ifPresent(made -> clues.keep(made, Clues.CONTEXT));
      }
    }
  }
}
