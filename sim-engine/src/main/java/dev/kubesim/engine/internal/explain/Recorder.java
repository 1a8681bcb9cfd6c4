package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Leadership;
import dev.kubesim.engine.internal.trace.Lineage;
import dev.kubesim.engine.internal.trace.Parent;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Recording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Turns a trace into the {@link Recording} that a report shows. */
public final class Recorder {
  private static final int MOST_MOMENTS = 200_000;

  private final WorldView world;
  private final Secrets secrets;
  private final Slice slice;
  private final Lineage lineage;
  private final WatchScopes scopes;

  Recorder(WorldView world, Secrets secrets, Slice slice) {
    this.world = world;
    this.secrets = secrets;
    this.slice = slice;
    this.lineage = new Lineage(world.trace());
    this.scopes = new WatchScopes(world.trace());
  }

  /** The last {@code count} of a run's first {@code until} events. */
  public static List<Recording.Moment> last(WorldView world, int until, int count) {
    return new Recorder(world, new Secrets(world), Slice.NONE).moments(until, count);
  }

  Recording record(Optional<Compared> focus) {
    List<Trace.Entry> entries = world.trace().entries();
    List<List<Integer>> steps = slice.steps().stream().map(Slice.Step::events).toList();
    // The story's own events are kept however early they came.
    int firstKept = Math.max(1, entries.size() - MOST_MOMENTS + 1);
    List<Recording.Moment> moments = new ArrayList<>();
    steps.stream().flatMap(List::stream).filter(id -> id < firstKept).distinct().sorted().limit(MOST_MOMENTS)
        .forEachOrdered(id -> moments.add(moment(id)));
    moments.addAll(moments(entries.size(), MOST_MOMENTS));
    return new Recording(moments, steps,
        entries.stream().flatMap(entry -> entry.event().revisions().stream())
            .map(it -> Diffs.of(it, List.copyOf(scopes.holding(it)), secrets)).toList(),
        new ReplicaSeries(world, secrets).of(focus), terms(entries),
        world.logs().lines().stream().map(secrets::mask).toList());
  }

  private List<Recording.Moment> moments(int until, int count) {
    return IntStream.rangeClosed(Math.max(1, until - count + 1), until).mapToObj(this::moment).toList();
  }

  private Recording.Moment moment(int id) {
    Trace.Entry entry = world.trace().entry(id);
    Event event = entry.event();
    Recording.Sort sort = switch (event) {
      case Event.Stepped _ -> Recording.Sort.STEP;
      case Event.Faulted _ -> Recording.Sort.FAULT;
      case Event.Started _ -> Recording.Sort.START;
      case Event.Ended _,Event.Deadlocked _,Event.ThreadDied _,Event.Raced _ -> Recording.Sort.END;
      case Event.Served _ -> Recording.Sort.REQUEST;
      case Event.Replied _ -> Recording.Sort.REPLY;
      case Event.Delivered _ -> Recording.Sort.DELIVERY;
      case Event.ReconcileStarted _,Event.ReconcileEnded _ -> Recording.Sort.RECONCILE;
      case Event.CacheRead _ -> Recording.Sort.READ;
      case Event.Called _,Event.Reviewed _ -> Recording.Sort.CALL;
    };
    String object = object(event);
    String summary = "";
    String site = "";
    int code = 0;
    Recording.Sight sight = sight(world, event).orElse(null);
    if (event instanceof Event.Served served) {
      summary = object.isEmpty() ? "" : RequestSummary.of(served, object);
      site = served.callSite();
      code = served.code();
    } else if (event instanceof Event.Called call) {
      site = call.callSite();
      code = call.http().map(Event.Called.Http::status).orElse(0);
    } else if (event instanceof Event.CacheRead(Work work, Work.Read read)) {
      site = read.callSite();
      sight = new Recording.Sight(read.type().kind(), lineage.cachedVersion(id, work.actor(), read));
    }
    return new Recording.Moment(id, secrets.mask(Transcript.line(entry)), secrets.mask(summary), sort,
        event.by().filter(actor -> !actor.underTest()).isPresent(), secrets.mask(object), site,
        event.within().map(Work::number).orElse(0), code, event.revisions().stream().map(Revision::number).toList(),
        sight, parents(entry));
  }

  private List<Recording.Link> parents(Trace.Entry entry) {
    String process = entry.event().by().map(Actor::name).orElse("");
    List<Recording.Link> links = new ArrayList<>();
    for (Parent parent : lineage.parents(entry.id())) {
      Recording.Relation relation = switch (parent.relation()) {
        case WOKE -> Recording.Relation.WOKE;
        case SET_TIMER -> Recording.Relation.SET_TIMER;
        case READ -> Recording.Relation.READ;
        case LACKED -> Recording.Relation.LACKED;
        case HELD_BACK -> Recording.Relation.HELD_BACK;
      };
      if (relation != Recording.Relation.LACKED || world.trace().entry(parent.event()).event().revisions().stream()
          .anyMatch(revision -> scopes.tells(process, revision))) {
        links.add(new Recording.Link(parent.event(), relation));
      }
    }
    return links;
  }

  private String object(Event event) {
    if (!event.revisions().isEmpty()) {
      return named(event.revisions().getFirst().object());
    }
    return switch (event) {
      case Event.Delivered delivery -> named(delivery.event().object());
      case Event.Served served -> served.target().flatMap(this::object).orElse("");
      default -> event.within().flatMap(Work::subject).map(subject -> subject.kind() + " " + subject.key()).orElse("");
    };
  }

  private Optional<String> object(RequestTarget target) {
    return lineage.typeOf(target).or(() -> Kinds.typeOf(world.server(), target)).map(
        type -> type.kind() + (target.name().isEmpty() ? "" : " " + new ObjectKey(target.namespace(), target.name())));
  }

  static String named(JsonObject object) {
    return Metadata.name(object).isEmpty() ? "" : object.text("kind") + " " + ObjectKey.of(object);
  }

  /** A watch begins at the version that its informer has listed. */
  static Optional<Recording.Sight> sight(WorldView world, Event event) {
    return switch (event) {
      case Event.Delivered(Actor _, WatchEvent sent) when sent.type() != WatchEvent.Type.ERROR ->
        Optional.of(new Recording.Sight(sent.object().text("kind"), Metadata.resourceVersion(sent.object())));
      case Event.CacheRead(Work _, Work.Read read) ->
        Optional.of(new Recording.Sight(read.type().kind(), read.resourceVersion()));
      case Event.Served served -> served.target()
          .filter(it -> it.verb() == RequestTarget.Verb.WATCH && it.parameter("resourceVersion").matches("\\d{1,18}"))
          .flatMap(it -> Kinds.typeOf(world.server(), it)
              .map(type -> new Recording.Sight(type.kind(), Long.parseLong(it.parameter("resourceVersion")))));
      default -> Optional.empty();
    };
  }

  private static List<Recording.Term> terms(List<Trace.Entry> entries) {
    Leadership leadership = new Leadership();
    Map<Map.Entry<ObjectKey, Actor>, Integer> since = new LinkedHashMap<>();
    List<Recording.Term> terms = new ArrayList<>();
    for (int number = 1; number <= entries.size() + 1; number++) {
      List<Map.Entry<ObjectKey, Actor>> now = List.of();
      if (number <= entries.size()) {
        leadership.accept(entries.get(number - 1));
        now = leadership.holdings().stream().map(holding -> Map.entry(holding.lease(), holding.holder())).toList();
      }
      for (Map.Entry<ObjectKey, Actor> held : List.copyOf(since.keySet())) {
        if (!now.contains(held)) {
          terms.add(new Recording.Term(held.getKey().toString(), held.getValue().name(), since.remove(held),
              Math.min(number, entries.size())));
        }
      }
      for (Map.Entry<ObjectKey, Actor> held : now) {
        since.putIfAbsent(held, number);
      }
    }
    return terms;
  }
}
