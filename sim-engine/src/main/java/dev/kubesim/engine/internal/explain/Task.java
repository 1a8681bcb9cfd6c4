package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What a controller under test did about one wake-up: a reconcile, or where none can be seen, one thread's reads and
 * requests. Work that it handed to other threads is part of it.
 */
final class Task {
  private final Work lead;
  private final List<Trace.Entry> events = new ArrayList<>();
  private final List<Write> writes = new ArrayList<>();

  Task(Work lead) {
    this.lead = lead;
  }

  void add(Trace.Entry entry, List<Write> made) {
    events.add(entry);
    writes.addAll(made);
  }

  Actor actor() {
    return lead.actor();
  }

  /** 0 unless it is a reconcile. */
  int number() {
    return lead.number();
  }

  boolean isReconcile() {
    return lead.subject().isPresent();
  }

  Optional<ObjectId> subject() {
    return lead.subject().map(ObjectId::of);
  }

  /** With the UID and version that it began with. */
  Optional<Work.Subject> subjectAsRead() {
    return lead.subject();
  }

  /** Whether both are the same reconciler's work for the same object, as far as can be seen. */
  boolean continues(Task other) {
    return actor().controller().equals(other.actor().controller()) && subject().equals(other.subject())
        && lead.reconciler().equals(other.lead.reconciler());
  }

  List<Trace.Entry> events() {
    return events;
  }

  Trace.Entry first() {
    return events.getFirst();
  }

  Trace.Entry last() {
    return events.getLast();
  }

  /** Leases and Events are left out. */
  List<Write> writes() {
    return writes;
  }

  boolean hasSent() {
    return events.stream().anyMatch(it -> it.event() instanceof Event.Served || it.event() instanceof Event.Called);
  }

  /** The event that ended a reconcile. Threads that it started may have gone on. */
  Optional<Trace.Entry> end() {
    return events.reversed().stream().filter(it -> it.event() instanceof Event.ReconcileEnded).findFirst();
  }

  /** Empty unless it is a reconcile that failed. */
  String error() {
    return end().map(end -> ((Event.ReconcileEnded) end.event()).error()).orElse("");
  }

  /** The newest version of an object that a library showed it from a cache of the process's own writes, or 0. */
  long ownVersionSeen(String uid) {
    return events.stream().flatMap(it -> it.event().within().stream()).mapToLong(work -> work.ownVersionSeen(uid)).max()
        .orElse(0);
  }
}
