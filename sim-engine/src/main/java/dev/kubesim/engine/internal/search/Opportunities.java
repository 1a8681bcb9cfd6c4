package dev.kubesim.engine.internal.search;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.internal.fault.Sequel;
import dev.kubesim.engine.internal.process.Executed;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Lineage;
import dev.kubesim.engine.internal.trace.Parent;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Work;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads from a run's trace what led to each of its injection points, and what came of it. */
final class Opportunities {
  /** A fault at a request can matter to code that ran this many requests earlier. */
  private static final int REQUESTS_BACK = 4;
  /** Later points of a long run repeat the earlier ones. */
  private static final int MOST = 2000;
  /** A part of a name that has a digit or no vowel is a number, a hash or a generated suffix. */
  private static final Pattern VARYING = Pattern.compile("\\b(?:[^\\Waeiou]++|\\w*\\d\\w*+)\\b");

  private record Version(Actor actor, long number) {}

  private final Trace trace;
  private final Executed executed;
  /** By event, for the requests and calls of the controllers. */
  private final Map<Integer, Integer> behaviours = new HashMap<>();
  private final Map<Work, Integer> firstEvents = new HashMap<>();
  private final Map<Work, Integer> lastWrites = new HashMap<>();
  private final Map<Long, Event> writes = new HashMap<>();
  private final Map<Version, Trace.Entry> deliveries = new HashMap<>();
  /** By delivery, the edges of the work that read it from a cache and then wrote. */
  private final Map<Integer, List<Long>> uses = new HashMap<>();

  private Opportunities(Trace trace, Executed executed) {
    this.trace = trace;
    this.executed = executed;
  }

  static List<Opportunity> of(Trace trace, List<InjectionPoint> points, Executed executed) {
    Opportunities reader = new Opportunities(trace, executed);
    reader.readRequests();
    reader.readUses();
    return reader.describe(points.subList(0, Math.min(MOST, points.size())));
  }

  private void readRequests() {
    Map<Work, String> previous = new HashMap<>();
    for (Trace.Entry entry : trace.entries()) {
      Event event = entry.event();
      event.revisions().forEach(revision -> writes.put(revision.number(), event));
      if (event.by().filter(Actor::underTest).isEmpty()) {
        continue;
      }
      if (event instanceof Event.Delivered(Actor actor, WatchEvent change)) {
        deliveries.putIfAbsent(new Version(actor, Metadata.resourceVersion(change.object())), entry);
      }
      Work work = event.within().orElse(null);
      if (work == null) {
        continue;
      }
      firstEvents.putIfAbsent(work, entry.id());
      String sent = sent(event);
      if (!sent.isEmpty()) {
        behaviours.put(entry.id(), Objects.hash(sent, previous.put(work, sent + outcome(event))));
        if (wrote(event)) {
          lastWrites.put(work, entry.id());
        }
      }
    }
  }

  private static boolean wrote(Event event) {
    return event instanceof Event.Called || !event.revisions().isEmpty();
  }

  private static Sequel sequelOf(InjectionPoint point, Event event) {
    return new Sequel(wrote(event), point.sort() == InjectionPoint.Sort.EDIT && event instanceof Event.Served served
        && new String(served.body().bytes(), StandardCharsets.ISO_8859_1).contains("resourceVersion"));
  }

  /** Empty unless it is a request or a call that faults can strike. */
  private static String sent(Event event) {
    if (event instanceof Event.Called call) {
      return shapeOf(call.name());
    }
    RequestTarget target = event instanceof Event.Served served ? served.target().orElse(null) : null;
    if (target == null || Kinds.isBackground(target)) {
      return "";
    }
    String name = target.name().isEmpty() && !event.revisions().isEmpty()
        ? Metadata.name(event.revisions().getFirst().object())
        : target.name();
    return target.verb().name() + target.plural() + target.subresource() + shapeOf(name);
  }

  private static String outcome(Event event) {
    if (event instanceof Event.Called call) {
      return call.error().isEmpty() ? "" : "failed";
    }
    return event instanceof Event.Served served && !served.refusal().isEmpty() ? Integer.toString(served.code()) : "";
  }

  private static String shapeOf(String name) {
    return VARYING.matcher(name).replaceAll("");
  }

  /** Holding a delivery back matters most where work went on to write on the strength of it. */
  private void readUses() {
    Lineage lineage = new Lineage(trace);
    for (Trace.Entry entry : trace.entries()) {
      if (entry.event() instanceof Event.CacheRead read && lastWrites.getOrDefault(read.work(), 0) > entry.id()) {
        List<Long> edges = executed.edgesBetween(firstEvents.getOrDefault(read.work(), entry.id()) - 1,
            lastWrites.getOrDefault(read.work(), 0));
        for (Parent parent : lineage.parents(entry.id())) {
          if (parent.relation() == Parent.Relation.READ) {
            uses.computeIfAbsent(parent.event(), _ -> new ArrayList<>()).addAll(edges);
          }
        }
      }
    }
  }

  private List<Opportunity> describe(List<InjectionPoint> points) {
    List<Opportunity> all = new ArrayList<>();
    List<Integer> requests = new ArrayList<>();
    for (int index = 0; index < points.size(); index++) {
      InjectionPoint point = points.get(index);
      int since = requests.size() < REQUESTS_BACK ? 0 : requests.get(requests.size() - REQUESTS_BACK);
      Trace.Entry entry = point.sort() == InjectionPoint.Sort.WATCH_EVENT
          ? deliveries.get(new Version(point.actor(), point.resourceVersion()))
          : landing(point);
      if (entry != null && entry.event() instanceof Event.Delivered(Actor actor, WatchEvent change)) {
        List<Long> edges = new ArrayList<>(executed.edgesBetween(since, point.afterEvent() + 1));
        edges.addAll(uses.getOrDefault(entry.id(), List.of()));
        all.add(new Opportunity(index, point, Sequel.NONE,
            Objects.hash(change.type().name(), change.object().text("kind"), shapeOf(Metadata.name(change.object())),
                writerOf(point.resourceVersion(), actor), uses.containsKey(entry.id())),
            edges));
      } else if (entry != null) {
        all.add(new Opportunity(index, point, sequelOf(point, entry.event()), behaviours.getOrDefault(entry.id(), 0),
            executed.edgesBetween(since, entry.id())));
        requests.add(entry.id());
      }
    }
    return all;
  }

  private String writerOf(long resourceVersion, Actor watcher) {
    return switch (writes.get(resourceVersion)) {
      case Event.Stepped _ -> "a step";
      case Event.Faulted _ -> "a fault";
      case Event.Served served when served.work().actor().equals(watcher) -> "itself";
      case null, default -> "another";
    };
  }

  /** Null if a fault kept the request or call from landing, and the process sent no other. */
  private Trace.@Nullable Entry landing(InjectionPoint point) {
    for (Trace.Entry entry : trace.entries().subList(point.afterEvent(), trace.entries().size())) {
      if (behaviours.containsKey(entry.id()) && entry.event().by().orElseThrow().equals(point.actor())) {
        return entry;
      }
    }
    return null;
  }
}
