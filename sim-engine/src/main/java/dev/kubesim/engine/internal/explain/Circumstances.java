package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.internal.shared.WebhookOutcome;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Adds to a slice what befell its processes and requests: faults, restarts, changes of leader, and webhooks. */
final class Circumstances {
  /** Shrinking leaves only the faults that a failure needs. A plan with more than this has not been shrunk. */
  private static final int FEW_FAULTS = 4;
  private static final int TERMINATED = 143;

  private final RunIndex run;
  private final Clues clues;
  private final List<Trace.Entry> entries;
  private final boolean missing;
  private final List<Clue> needed;
  private final Set<Actor> actors = new LinkedHashSet<>();

  /** {@code missing} says that the witness is a write that never came, which any later process could have made. */
  Circumstances(RunIndex run, Clues clues, int lastEvent, boolean missing) {
    this.run = run;
    this.clues = clues;
    this.entries = run.trace().entries().subList(0, lastEvent);
    this.missing = missing;
    this.needed = clues.needed();
    needed.forEach(clue -> clue.entry().event().by().filter(Actor::underTest).ifPresent(actors::add));
  }

  void keep() {
    keepFaults();
    keepLives();
    keepLeaders();
    keepWebhooks();
  }

  private void keepFaults() {
    List<Trace.Entry> faults = entries.stream().filter(entry -> entry.event() instanceof Event.Faulted).toList();
    long planned = faults.stream().map(entry -> ((Event.Faulted) entry.event()).fault()).distinct().count();
    Set<Task> tasks = new HashSet<>();
    needed.forEach(clue -> run.taskOf(clue.entry()).ifPresent(tasks::add));
    for (Trace.Entry fault : faults) {
      if (run.struckBy(fault).filter(tasks::contains).isPresent()) {
        clues.keep(fault, Clues.INDIRECT);
      } else {
        clues.keep(fault, planned <= FEW_FAULTS ? Clues.SETTING : Clues.CONTEXT);
      }
    }
  }

  private void keepLives() {
    Set<String> started = new HashSet<>();
    int firstAct = needed.stream().map(Clue::entry).filter(it -> it.event().by().filter(Actor::underTest).isPresent())
        .mapToInt(Trace.Entry::id).min().orElse(Integer.MAX_VALUE);
    int first = needed.isEmpty() ? 0 : needed.getFirst().entry().id();
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.Started(Actor actor)) {
        boolean again = !started.add(actor.name()) || entry.id() > firstAct;
        if (again && entry.id() > first && (missing || actors.contains(actor))) {
          clues.keep(entry, actors.contains(actor) ? Clues.SETTING : Clues.CONTEXT);
          run.nearestWaker(entry, it -> isExit(it) || it.event() instanceof Event.Stepped
              || it.event() instanceof Event.Faulted).filter(cause -> cause.id() > first)
              .ifPresent(cause -> clues.keep(cause, actors.contains(actor) ? Clues.SETTING : Clues.CONTEXT));
        }
      } else if (isExit(entry) && missing) {
        clues.keep(entry, Clues.SETTING);
      }
    }
  }

  /** An exit of the process's own making. */
  private static boolean isExit(Trace.Entry entry) {
    return entry.event() instanceof Event.Ended end && end.status().orElse(TERMINATED) != TERMINATED;
  }

  /** The last two holders of a Lease, unless the one process of the story has held it throughout. */
  private void keepLeaders() {
    Set<String> names = actors.stream().map(Actor::name).collect(Collectors.toSet());
    for (ObjectId lease : run.objectsOf("Lease")) {
      List<Write> takeovers = run.writesTo(lease).stream().filter(write -> write.entry().id() <= entries.size()
          && write.isByControllerUnderTest() && !holder(write.revision().after()).isEmpty()
          && !holder(write.revision().after()).equals(holder(write.revision().before()))).toList();
      boolean contested = takeovers.stream().map(write -> write.author().orElseThrow().name()).distinct().count() > 1;
      if (contested && !names.equals(Set.of(takeovers.getLast().author().orElseThrow().name()))) {
        takeovers.reversed().stream().limit(2).forEach(takeover -> clues.keep(takeover, Clues.SETTING));
      }
    }
  }

  static String holder(@Nullable JsonObject lease) {
    return lease == null ? "" : lease.object("spec").text("holderIdentity");
  }

  /** The calls that changed or stopped a write to one of the story's objects. */
  private void keepWebhooks() {
    Set<String> objects = new HashSet<>();
    for (Clue clue : needed) {
      run.writesBy(clue.entry())
          .forEach(write -> objects.add(write.object().kind() + " " + write.object().key().name()));
    }
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.Reviewed review && WebhookLines.matters(review)) {
        JsonObject request = review.call().review().object("request");
        if (objects.contains(request.object("kind").text("kind") + " " + request.text("name"))) {
          clues.keep(entry, Clues.INDIRECT);
        } else if (missing && review.outcome().sort() != WebhookOutcome.Sort.PATCHED) {
          clues.keep(entry, Clues.CONTEXT);
        }
      }
    }
  }
}
