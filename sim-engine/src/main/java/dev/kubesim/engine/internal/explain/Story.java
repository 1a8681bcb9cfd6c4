package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks the steps that mattered: the scenario's, the faults, the lives of processes, the controllers' writes, and the
 * reads and deliveries of the kind that the broken check is about. Like steps in a row become one line.
 */
final class Story {
  private static final int MOST_LINES = 24;
  private static final int FIRST_LINES_KEPT = 4;

  /** A line that further like steps can join. */
  private static final class Part {
    final Duration time;
    final String who;
    final String verb;
    final List<String> names = new ArrayList<>();
    /** The indexes of the entries that it tells of. */
    final List<Integer> entries = new ArrayList<>();
    final boolean landmark;
    String note = "";
    long firstVersion;
    long lastVersion;
    int times = 1;
    boolean isRefusal;
    /** Words a line that takes a search of the history, once it is known to be kept. */
    @Nullable
    Supplier<Failure.Line> wording;

    Part(long nanos, String who, String verb, boolean landmark) {
      this.time = Duration.ofNanos(nanos);
      this.who = who;
      this.verb = verb;
      this.landmark = landmark;
    }

    Failure.Line line() {
      return wording != null
          ? wording.get()
          : new Failure.Line(time, who, (verb + " " + Phrases.names(names)).strip(), note);
    }
  }

  private final WorldView world;
  private final Optional<Focus> focus;
  private final List<Part> parts = new ArrayList<>();
  private final Set<Work> writers = new HashSet<>();
  /** The objects that a controller wrote, or wrote for, by UID. */
  private final Set<String> involved = new HashSet<>();
  private final Set<String> started = new HashSet<>();
  private final Secrets secrets;
  private final boolean severalProcesses;
  private int index;

  Story(WorldView world, Optional<Focus> focus, Secrets secrets) {
    this.secrets = secrets;
    this.world = world;
    this.focus = focus;
    severalProcesses = world.scenario().controllers().stream()
        .mapToInt(it -> it.replicas() + (it.deployment().isPresent() ? 1 : 0)).sum() > 1;
  }

  Slice slice() {
    for (Trace.Entry entry : world.trace().entries()) {
      if (entry.event() instanceof Event.Served served && isWrite(served)
          && (!served.revisions().isEmpty() || !served.refusal().isEmpty())) {
        writers.add(served.work());
        served.work().subject().ifPresent(subject -> involved.add(subject.uid()));
        served.revisions().forEach(revision -> involved.add(Metadata.uid(revision.object())));
      }
    }
    for (index = 0; index < world.trace().entries().size(); index++) {
      tell(world.trace().entries().get(index));
    }
    return shortened();
  }

  private void add(Part part) {
    part.entries.add(index);
    parts.add(part);
  }

  private static boolean isWrite(Event.Served served) {
    return served.work().actor().underTest() && !served.method().equals("GET")
        && served.target().filter(target -> !Kinds.isBackground(target)).isPresent();
  }

  private void tell(Trace.Entry entry) {
    switch (entry.event()) {
      case Event.Stepped step when world.trace().isSetUp(index)
          && step.revisions().stream().noneMatch(this::playsAPart) -> {
        // Every run begins with these.
      }
      case Event.Stepped _,Event.Faulted _ -> landmark(entry);
      case Event.Ended end when end.status().isPresent() -> landmark(entry);
      case Event.Started start when !started.add(start.actor().name()) -> landmark(entry);
      case Event.Served served -> tellRequest(entry, served);
      case Event.Reviewed review when WebhookLines.matters(review) -> tellReview(entry);
      case Event.Called call -> {
        Part part = new Part(entry.nanos(), who(call.work()), "calls " + EventPhrases.call(call), false);
        part.note = Transcript.line(entry).note();
        add(part);
      }
      case Event.CacheRead(Work work, Work.Read read) when writers.contains(work) -> focus
          .filter(about -> about.type().sameResource(read.type())).ifPresent(about -> tellRead(about, work, read));
      case Event.Delivered(Actor actor, WatchEvent event) when actor.underTest() && isFocused(event) ->
        join(entry.nanos(), (severalProcesses ? actor.name() + " " : "") + event.object().text("kind") + " watch",
            event.type() == WatchEvent.Type.DELETED ? "delivers the end of" : "delivers", event.object(),
            Metadata.resourceVersion(event.object()));
      case Event.ReconcileEnded(Work work, String error) when !error.isEmpty() ->
        tellFailure(entry.nanos(), work, error);
      default -> {
        // It is in the full trace.
      }
    }
  }

  private boolean playsAPart(Revision revision) {
    return involved.contains(Metadata.uid(revision.object()))
        || focus.filter(about -> about.type().sameResource(revision.type())).isPresent();
  }

  /** The like calls to a webhook that is down make one line. */
  private void tellReview(Trace.Entry entry) {
    Failure.Line line = Transcript.line(entry);
    for (Part earlier : parts.reversed()) {
      if (earlier.verb.equals(line.what()) && earlier.note.startsWith(line.note())) {
        earlier.note = line.note() + " (" + ++earlier.times + " times)";
        return;
      }
      if (earlier.landmark || earlier.firstVersion > 0) {
        break;
      }
    }
    add(new Part(entry.nanos(), line.who(), line.what(), false));
    parts.getLast().note = line.note();
  }

  /** Retries that fail alike make one line. */
  private void tellFailure(long nanos, Work work, String error) {
    String verb = "fails: " + error;
    int size = parts.size();
    if (size >= 3 && parts.get(size - 2).verb.equals(verb) && parts.getLast().isRefusal
        && parts.get(size - 3).verb.equals(parts.getLast().verb)) {
      parts.removeLast();
    }
    if (!parts.isEmpty() && parts.getLast().verb.equals(verb)) {
      parts.getLast().note = "<- " + ++parts.getLast().times + " times";
    } else {
      add(new Part(nanos, who(work), verb, false));
    }
  }

  private boolean isFocused(WatchEvent event) {
    return event.type() != WatchEvent.Type.BOOKMARK
        && focus.filter(about -> about.type().kind().equals(event.object().text("kind"))).isPresent();
  }

  private void landmark(Trace.Entry entry) {
    Failure.Line line = Transcript.line(entry);
    Part part = new Part(entry.nanos(), line.who(), line.what(), true);
    part.note = line.note();
    add(part);
  }

  private void tellRead(Focus about, Work work, Work.Read read) {
    Part part = new Part(read.nanos(), who(work), "reads", false);
    part.wording = () -> {
      List<JsonObject> cached = selected(about, read.resourceVersion());
      return new Failure.Line(part.time, part.who,
          "reads " + Phrases.counted(cached.size(), read.type().kind()) + " from cache",
          cached.equals(selected(about, read.serverVersion())) ? "" : "<- stale");
    };
    add(part);
  }

  private List<JsonObject> selected(Focus about, long version) {
    return world.history().asOf(about.type(), version).values().stream().filter(about.selects()).toList();
  }

  private void tellRequest(Trace.Entry entry, Event.Served served) {
    for (Revision revision : served.revisions()) {
      if (Kinds.isLease(revision.type()) && !holder(revision.after()).equals(holder(revision.before()))) {
        Part part = new Part(entry.nanos(), served.work().actor().name(),
            holder(revision.after()).isEmpty() ? "gives up the Lease" : "takes the Lease", true);
        part.note = Phrases.versions(revision.number(), revision.number());
        add(part);
      } else if (isWrite(served)) {
        join(entry.nanos(), who(served.work()), verb(served, revision) + " " + revision.type().kind(),
            revision.object(),
            revision.number());
      }
    }
    if (isWrite(served) && !served.refusal().isEmpty()) {
      Part part = new Part(entry.nanos(), who(served.work()),
          "tries to " + Phrases.request(served.target().orElseThrow()), false);
      part.isRefusal = true;
      part.note = "<- " + served.code() + (served.code() == 409 ? " conflict" : "");
      add(part);
    }
  }

  private static String holder(@Nullable JsonObject lease) {
    return lease == null ? "" : lease.object("spec").text("holderIdentity");
  }

  private static String verb(Event.Served served, Revision revision) {
    if (revision.before() == null) {
      return "creates";
    }
    String subresource = served.target().map(RequestTarget::subresource).orElse("");
    return served.method().equals("DELETE")
        ? "deletes"
        : subresource.isEmpty() ? "updates" : "updates the " + subresource + " of";
  }

  /** Adds to the line for like steps, if only deliveries have come since; or, for a delivery, only newer writes. */
  private void join(long nanos, String who, String verb, JsonObject object, long version) {
    Part part = null;
    for (Part earlier : parts.reversed()) {
      if (earlier.who.equals(who) && earlier.verb.equals(verb)) {
        part = earlier;
      }
      if (part != null
          || !(earlier.who.endsWith(" watch") || (who.endsWith(" watch") && earlier.firstVersion > version))) {
        break;
      }
    }
    if (part == null) {
      part = new Part(nanos, who, verb, false);
      part.firstVersion = version;
      add(part);
    }
    part.entries.add(index);
    part.names.add(Metadata.name(object));
    part.firstVersion = Math.min(part.firstVersion, version);
    part.lastVersion = Math.max(part.lastVersion, version);
    part.note = Phrases.versions(part.firstVersion, part.lastVersion);
  }

  private String who(Work work) {
    if (work.number() == 0) {
      return work.actor().name();
    }
    return (severalProcesses ? work.actor().name() + " #" : "reconcile #") + work.number();
  }

  /** A long story keeps its opening, its end, and its landmarks unless even those are too many. */
  private Slice shortened() {
    int excess = parts.size() - MOST_LINES;
    long spareLandmarks = parts.stream().filter(part -> part.landmark).count() - MOST_LINES;
    List<Slice.Step> lines = new ArrayList<>();
    int skipped = 0;
    for (int i = 0; i < parts.size(); i++) {
      Part part = parts.get(i);
      boolean expendable = !part.landmark || (spareLandmarks > 0 && part.who.equals("scenario"));
      if (excess > 0 && i >= FIRST_LINES_KEPT && i < parts.size() - FIRST_LINES_KEPT && expendable) {
        spareLandmarks -= part.landmark ? 1 : 0;
        excess--;
        skipped++;
        continue;
      }
      if (skipped > 0) {
        lines.add(new Slice.Step(
            new Failure.Line(parts.get(i - skipped).time, "...", Phrases.counted(skipped, "more step"), ""),
            List.of(parts.get(i - skipped).entries.getFirst() + 1)));
        skipped = 0;
      }
      lines.add(new Slice.Step(secrets.mask(part.line()), part.entries.stream().distinct().map(it -> it + 1).toList()));
    }
    return new Slice(lines);
  }
}
