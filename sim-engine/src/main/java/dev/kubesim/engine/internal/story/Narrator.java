package dev.kubesim.engine.internal.story;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** Explains a broken check from the trace of the run that broke it. */
public final class Narrator {
  private static final int MOST_TRACE_LINES = 20_000;
  private static final int CONFLICT = 409;

  private final World world;
  private final Outcome.Broken broken;
  private final List<Trace.Entry> entries;

  public Narrator(World world, Outcome.Broken broken) {
    this.world = world;
    this.broken = broken;
    this.entries = world.trace().entries();
  }

  public Failure failure(Plan plan, int plannedFaults) {
    List<Trace.Entry> kept = entries.subList(Math.max(0, entries.size() - MOST_TRACE_LINES), entries.size());
    return new Failure(broken.check(), broken.expected(), broken.found(), broken.details(),
        new Story(world, broken.focus()).lines(), broken.focus().flatMap(this::staleness).orElse(null),
        broken.hint().or(this::guess).orElse(null), kept.stream().map(Transcript::line).toList(), world.log(), plan,
        plannedFaults,
        world.trace().digest());
  }

  /** The read behind the breaking write; or, where none broke it, the last read of that kind which led to a request. */
  private Optional<Failure.Staleness> staleness(Outcome.Focus focus) {
    Optional<Work.Read> last = focus.read().or(() -> entries.reversed().stream()
        .flatMap(entry -> entry.event() instanceof Event.Served served && served.work().actor().underTest()
            && !served.method().equals("GET") ? served.work().readOf(focus.type()).stream() : null)
        .findFirst());
    return last.map(read -> {
      SortedMap<ObjectKey, JsonObject> cached = world.history().asOf(focus.type(), read.resourceVersion());
      SortedMap<ObjectKey, JsonObject> actual = world.history().asOf(focus.type(), read.serverVersion());
      return new Failure.Staleness(Phrases.plural(focus.type().kind()), Duration.ofNanos(read.nanos()),
          view(focus, read.resourceVersion(), cached, actual), view(focus, read.serverVersion(), actual, cached));
    });
  }

  /** Names the objects; where both sides have the same ones, with the versions that tell them apart. */
  private static Failure.View view(Outcome.Focus focus, long version, Map<ObjectKey, JsonObject> objects,
      Map<ObjectKey, JsonObject> others) {
    boolean sameNames = selected(focus, objects).stream().map(Metadata::name).toList()
        .equals(selected(focus, others).stream().map(Metadata::name).toList());
    return new Failure.View(version, selected(focus, objects).stream().map(object -> Metadata.name(object)
        + (sameNames && !object.equals(others.get(ObjectKey.of(object)))
            ? "@" + Metadata.resourceVersion(object)
            : ""))
        .toList());
  }

  private static List<JsonObject> selected(Outcome.Focus focus, Map<ObjectKey, JsonObject> objects) {
    return objects.values().stream().filter(focus.selects()).toList();
  }

  /** For the scenario's own checks, which know nothing of causes: the latest thing in the trace that often is one. */
  private Optional<Failure.Hint> guess() {
    for (Trace.Entry entry : entries.reversed()) {
      if (entry.event() instanceof Event.Served served && served.work().actor().underTest()
          && served.code() == CONFLICT && !served.method().equals("POST") && !served.uri().contains("/leases/")
          && isLastWriteTo(served)) {
        return hint(
            Phrases.site(served) + " wrote from a stale copy, was refused with a conflict, and never tried again.",
            "let the conflict fail the reconcile, so that it is retried, or patch without a resourceVersion.");
      }
    }
    if (broken.atTheEnd() && missedLastEdit()) {
      return hint("no reconcile ever saw the last edit, so its event was lost or filtered out.",
          "check the controller's event filters, and the release of its SDK.");
    }
    boolean lostMemory = entries.stream().anyMatch(entry -> entry.event() instanceof Event.Faulted faulted
        && (faulted.fault() instanceof Fault.Crash || faulted.fault() instanceof Fault.Failover));
    return lostMemory
        ? hint("the controller relies on something that it held only in memory, and lost with its process.",
            "work everything out from the cluster's objects, and give what it creates fixed names.")
        : Optional.empty();
  }

  private boolean isLastWriteTo(Event.Served refused) {
    return entries.reversed().stream().map(Trace.Entry::event)
        .filter(event -> event instanceof Event.Served served && served.work().actor().underTest()
            && !served.method().equals("GET") && served.uri().equals(refused.uri()))
        .findFirst().filter(refused::equals).isPresent();
  }

  private boolean missedLastEdit() {
    long newestSeen = -1;
    String uid = "";
    long edited = 0;
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.Stepped step && !step.revisions().isEmpty()) {
        uid = Metadata.uid(step.revisions().getLast().object());
        edited = step.revisions().getLast().number();
      }
    }
    for (Trace.Entry entry : entries) {
      if (entry.event() instanceof Event.ReconcileStarted(Work work)
          && work.subject().orElseThrow().uid().equals(uid)) {
        newestSeen = Math.max(newestSeen, work.subject().orElseThrow().resourceVersion());
      }
    }
    return newestSeen >= 0 && newestSeen < edited;
  }

  private static Optional<Failure.Hint> hint(String cause, String fix) {
    return Optional.of(new Failure.Hint(cause, fix));
  }
}
