package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out what a task saw. A read of a cache names only a kind, so the objects are those tied to the task. */
final class TaskReads {
  /** Where a kind has no more objects than this, a task that reads it and has no ties is taken to read them all. */
  private static final int FEW = 3;

  private final RunIndex run;
  private final List<Compared> counted;
  private final WatchScopes scopes;

  /** {@code counted} is what the broken check counts. */
  TaskReads(RunIndex run, List<Compared> counted) {
    this.run = run;
    this.counted = counted;
    this.scopes = new WatchScopes(run.trace());
  }

  /** The looks of a task before an event of it. */
  List<TaskRead> of(Task task, Trace.Entry action) {
    List<TaskRead> looks = new ArrayList<>();
    Set<String> cachesRead = new HashSet<>();
    for (Trace.Entry entry : task.events()) {
      if (entry.id() > action.id()) {
        break;
      }
      long now = run.lineage().versionAt(entry.id());
      switch (entry.event()) {
        case Event.ReconcileStarted(Work work) -> {
          Work.Subject subject = work.subject().orElseThrow();
          looks.add(look(entry, action, TaskRead.Source.SUBJECT, subject.kind(), List.of(ObjectId.of(subject)),
              subject.resourceVersion()));
        }
        case Event.CacheRead(Work work, Work.Read read) -> {
          String kind = read.type().kind();
          if (cachesRead.add(kind) && (counter(kind).isPresent() || !isSubjectsKind(task, kind))) {
            looks.add(look(entry, action, TaskRead.Source.CACHE, kind, tiedTo(task, kind),
                run.lineage().cachedVersion(entry.id(), work.actor(), read)));
          }
        }
        case Event.Served served when served.method().equals("GET") && (served.refusal().isEmpty()
            || served.code() == HttpURLConnection.HTTP_NOT_FOUND) ->
          served.target().flatMap(run.lineage()::typeOf).map(ResourceType::kind)
              .ifPresent(kind -> looks.add(run.objectOf(served)
                  .map(object -> look(entry, action, TaskRead.Source.GET, kind, List.of(object), now))
                  .orElseGet(() -> look(entry, action, TaskRead.Source.LIST, kind, tiedTo(task, kind), now))));
        default -> {
          // It read nothing.
        }
      }
    }
    return looks;
  }

  private static boolean isSubjectsKind(Task task, String kind) {
    return task.subject().filter(subject -> subject.kind().equals(kind)).isPresent();
  }

  private Optional<Compared> counter(String kind) {
    return counted.stream().filter(compared -> compared.type().kind().equals(kind)).findFirst();
  }

  private TaskRead look(Trace.Entry entry, Trace.Entry action, TaskRead.Source source, String kind,
      List<ObjectId> objects,
      long version) {
    Task task = run.taskOf(entry).orElseThrow();
    Compared counter =
        source == TaskRead.Source.CACHE || source == TaskRead.Source.LIST ? counter(kind).orElse(null) : null;
    List<JsonObject> seen = new ArrayList<>();
    List<Write> missed = new ArrayList<>();
    List<Write> unwatched = new ArrayList<>();
    for (ObjectId object : objects) {
      if (source == TaskRead.Source.CACHE && isLeftOut(object, task.actor())) {
        run.lastWrite(object, run.lineage().versionAt(entry.id()), _ -> true)
            .filter(write -> write.revision().after() != null).ifPresent(unwatched::add);
        continue;
      }
      long known = version;
      for (Write write : run.writesTo(object)) {
        if (write.isBy(task.actor().controller()) && source == TaskRead.Source.CACHE && write.entry().id() < entry.id()
            && write.version() <= task.ownVersionSeen(Metadata.uid(write.revision().object()))) {
          known = Math.max(known, write.version());
        }
      }
      run.stateOf(object, known).filter(state -> counter == null || counter.selects().test(state)).ifPresent(seen::add);
      for (Write write : run.writesTo(object)) {
        if (write.version() > known && write.entry().id() < action.id() && !task.writes().contains(write)
            && (counter == null ? write.isNews() : counter.isCountChangedBy(write.revision()))) {
          missed.add(write);
        }
      }
    }
    missed.sort(Comparator.comparingLong(Write::version));
    return new TaskRead(entry, task, source, kind, objects, version, run.lineage().versionAt(entry.id()),
        counter != null,
        seen, missed, unwatched);
  }

  /** A cache is not stale for lacking an object that it never asked for. */
  private boolean isLeftOut(ObjectId object, Actor reader) {
    return run.writesTo(object).stream().allMatch(write -> scopes.leavesOut(reader.name(), write.revision()));
  }

  /** The objects that a task is about: its subject, or else what woke it, what it wrote, and the owners of that. */
  Set<ObjectId> subjectsOf(Task task) {
    Set<ObjectId> subjects = new LinkedHashSet<>();
    task.subject().ifPresent(subjects::add);
    if (subjects.isEmpty()) {
      run.triggerOf(task.first()).map(Write::object).ifPresent(subjects::add);
      task.writes().forEach(write -> subjects.add(write.object()));
      List.copyOf(subjects).forEach(object -> subjects.addAll(run.ownersOf(object)));
    }
    return subjects;
  }

  private List<ObjectId> tiedTo(Task task, String kind) {
    Set<ObjectId> all = run.objectsOf(kind);
    Compared counter = counter(kind).orElse(null);
    Set<ObjectId> subjects = subjectsOf(task);
    List<ObjectId> tied = new ArrayList<>();
    for (ObjectId object : all) {
      if (counter != null
          ? run.writesTo(object).stream().anyMatch(write -> counter.isCountChangedBy(write.revision()))
          : subjects.contains(object) || !Collections.disjoint(run.ownersOf(object), subjects)
              || wasWrittenFor(task, object)) {
        tied.add(object);
      }
    }
    return tied.isEmpty() && counter == null && all.size() <= FEW ? List.copyOf(all) : tied;
  }

  private boolean wasWrittenFor(Task task, ObjectId object) {
    return task.isReconcile() && run.writesTo(object).stream()
        .anyMatch(write -> run.taskOf(write.entry()).filter(task::continues).isPresent());
  }
}
