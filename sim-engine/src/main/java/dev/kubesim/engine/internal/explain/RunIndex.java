package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Lineage;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedCollection;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** A finished trace, as the writes to each object and the tasks of the controllers under test. */
final class RunIndex {
  private static final int MOST_HOPS = 500;

  private final Trace trace;
  private final Lineage lineage;
  private final NavigableMap<Long, Write> writes = new TreeMap<>();
  private final Map<String, Map<ObjectId, List<Write>>> byKind = new HashMap<>();
  private final Map<Work, Task> tasksByWork = new HashMap<>();
  private final Map<ObjectId, Set<ObjectId>> ownersByObject = new HashMap<>();
  private final List<Task> tasks = new ArrayList<>();

  RunIndex(Trace trace) {
    this.trace = trace;
    this.lineage = new Lineage(trace);
    for (Trace.Entry entry : trace.entries()) {
      List<Write> made = new ArrayList<>();
      for (Revision revision : entry.event().revisions()) {
        Write write = new Write(entry, revision);
        writes.put(revision.number(), write);
        byKind.computeIfAbsent(revision.type().kind(), _ -> new LinkedHashMap<>())
            .computeIfAbsent(write.object(), _ -> new ArrayList<>()).add(write);
        if (!Kinds.isBackground(revision.type())) {
          made.add(write);
        }
      }
      Work work = entry.event().within().orElse(null);
      if (work != null && work.actor().underTest() && !isUpkeep(entry)) {
        tasksByWork.computeIfAbsent(work, _ -> taskFor(work, entry)).add(entry, made);
      }
    }
  }

  /** What informers and leader electors do. A reply says nothing that its request does not. */
  private boolean isUpkeep(Trace.Entry entry) {
    if (entry.event() instanceof Event.Served served && served.refusal().isEmpty()) {
      RequestTarget target = served.target().orElse(null);
      return target == null || Kinds.isLease(target) || target.verb() == RequestTarget.Verb.WATCH
          || lineage.typeOf(target)
              .filter(type -> lineage.isInformersList(entry.id(), served.work().actor(), type.kind())).isPresent();
    }
    return entry.event() instanceof Event.Replied
        || (entry.event() instanceof Event.Served served && served.target().filter(it -> !Kinds.isLease(it)).isEmpty());
  }

  private Task taskFor(Work work, Trace.Entry first) {
    Task waker = work.subject().isPresent() ? null : lineage.waker(first).flatMap(this::taskOf).orElse(null);
    if (waker != null && waker.actor().equals(work.actor()) && goesOnWith(waker, first)) {
      return waker;
    }
    tasks.add(new Task(work));
    return tasks.getLast();
  }

  /** With no reconcile to go by, a task ends where its thread looks at a cache again, or rests after a request. */
  private static boolean goesOnWith(Task task, Trace.Entry next) {
    if (task.isReconcile()) {
      return task.end().isEmpty();
    }
    if (next.event() instanceof Event.CacheRead(Work _, Work.Read read)) {
      return !task.hasSent() && task.events().stream().noneMatch(
          it -> it.event() instanceof Event.CacheRead earlier && earlier.read().type().sameResource(read.type()));
    }
    return !task.hasSent() || !next.wakeup().byTimer();
  }

  Trace trace() {
    return trace;
  }

  Lineage lineage() {
    return lineage;
  }

  List<Task> tasks() {
    return tasks;
  }

  Optional<Task> taskOf(Trace.Entry entry) {
    return entry.event().within().map(tasksByWork::get);
  }

  @SuppressWarnings("ReferenceEquality") // A loop's turns can be equal.
  Optional<Trace.Entry> entryOf(Event event) {
    return trace.entries().reversed().stream().filter(entry -> entry.event() == event).findFirst();
  }

  SequencedCollection<Write> writes() {
    return writes.sequencedValues();
  }

  List<Write> writesBy(Trace.Entry entry) {
    return entry.event().revisions().stream().map(it -> Objects.requireNonNull(writes.get(it.number()))).toList();
  }

  List<Write> writesTo(ObjectId object) {
    return byKind.getOrDefault(object.kind(), Map.of()).getOrDefault(object, List.of());
  }

  /** Every name that an object of the kind has had. */
  Set<ObjectId> objectsOf(String kind) {
    return byKind.getOrDefault(kind, Map.of()).keySet();
  }

  /** The last write to an object, up to and including a version, that passes a test. */
  Optional<Write> lastWrite(ObjectId object, long version, Predicate<Write> test) {
    return writesTo(object).reversed().stream().filter(it -> it.version() <= version && test.test(it)).findFirst();
  }

  Optional<JsonObject> stateOf(ObjectId object, long version) {
    return lastWrite(object, version, _ -> true).map(write -> write.revision().after());
  }

  /** The owners that an object has had, but only those that the run wrote. */
  Set<ObjectId> ownersOf(ObjectId object) {
    return ownersByObject.computeIfAbsent(object, this::findOwners);
  }

  private Set<ObjectId> findOwners(ObjectId object) {
    Set<ObjectId> owners = new LinkedHashSet<>();
    for (Write write : writesTo(object)) {
      for (OwnerReference owner : Metadata.owners(write.revision().object())) {
        owners.add(new ObjectId(owner.kind(), new ObjectKey(object.key().namespace(), owner.name())));
        owners.add(new ObjectId(owner.kind(), new ObjectKey("", owner.name())));
      }
    }
    owners.removeIf(owner -> writesTo(owner).isEmpty());
    return owners;
  }

  /** The one object that a request names, if the run wrote any of its kind. */
  Optional<ObjectId> objectOf(Event.Served served) {
    return served.target().filter(target -> !target.name().isEmpty())
        .flatMap(target -> lineage.typeOf(target).map(type -> ObjectId.of(type, target)));
  }

  /** The nearest event that passes a test, going back from each event to what woke it. */
  Optional<Trace.Entry> nearestWaker(Trace.Entry from, Predicate<Trace.Entry> test) {
    Optional<Trace.Entry> next = lineage.waker(from);
    for (int hops = 0; hops < MOST_HOPS && next.isPresent(); hops++) {
      if (test.test(next.get())) {
        return next;
      }
      next = lineage.waker(next.get());
    }
    return Optional.empty();
  }

  /** The write whose delivery woke the work that an event is part of, unless a timer or other work did. */
  Optional<Write> triggerOf(Trace.Entry entry) {
    Task task = taskOf(entry).orElse(null);
    Trace.Entry first = task == null ? entry : task.first();
    if (first.wakeup().byTimer()) {
      return Optional.empty();
    }
    return nearestWaker(first,
        it -> it.event() instanceof Event.Delivered || !it.event().by().equals(entry.event().by())
            || it.wakeup().byTimer() || taskOf(it).filter(Task::hasSent).isPresent())
        .map(it -> it.event() instanceof Event.Delivered delivery
            ? writes.get(Metadata.resourceVersion(delivery.event().object()))
            : null);
  }

  /** The task whose request or call a fault struck. */
  Optional<Task> struckBy(Trace.Entry fault) {
    boolean holdsAWatch = trace.holdups().stream().anyMatch(holdup -> holdup.event() == fault.id());
    return holdsAWatch ? Optional.empty() : lineage.waker(fault).flatMap(this::taskOf);
  }
}
