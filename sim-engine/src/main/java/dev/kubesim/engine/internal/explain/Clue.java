package dev.kubesim.engine.internal.explain;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.List;

/** One thing that a slice keeps, before like ones are folded into a line. */
sealed interface Clue {
  /** The event at which it is told. */
  Trace.Entry entry();

  /** A process's write. */
  record Wrote(Write write) implements Clue {
    @Override
    public Trace.Entry entry() {
      return write.entry();
    }
  }

  /** A read that bears on what followed. */
  record Looked(TaskRead look) implements Clue {
    @Override
    public Trace.Entry entry() {
      return look.entry();
    }
  }

  /** A request that was refused; {@code fatal} if its reconcile failed of that. */
  record Refused(Trace.Entry entry, Event.Served request, boolean fatal) implements Clue {}

  /** A value of a write that the server stored in another form; {@code change} goes from the stored to the sent. */
  record Respelt(Write write, FieldChange change) implements Clue {
    @Override
    public Trace.Entry entry() {
      return write.entry();
    }
  }

  /** A task that could have made the missing write, and changed nothing. */
  record Idled(Task task, List<TaskRead> looks) implements Clue {
    @Override
    public Trace.Entry entry() {
      return task.last();
    }
  }

  /** A write that should have woken a controller, and after which that did nothing. */
  record Unheeded(Trace.Entry entry, Write write, Actor actor, Fate fate) implements Clue {}

  /** A write whose reconcile waited behind those of other objects. */
  record Queued(Trace.Entry entry, Write write, Task task, long behind) implements Clue {}

  /** An event that speaks for itself, such as a step, a fault, a call or a delivery. */
  record Happened(Trace.Entry entry) implements Clue {}

  /** How far a write got. */
  enum Fate {
    NOT_WATCHED, NEVER_DELIVERED,
    /** Only a later list showed its outcome. */
    LISTED, DELIVERED
  }
}
