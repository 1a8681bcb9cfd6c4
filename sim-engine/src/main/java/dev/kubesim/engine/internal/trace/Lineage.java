package dev.kubesim.engine.internal.trace;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.RequestTarget;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.WatchEvent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The parents of a trace's events. A run records only what woke each one. The other edges are joins by resourceVersion,
 * which are made here, for the few runs that need them.
 */
public final class Lineage {
  private static final int MOST_LACKED = 20;

  private record Watch(Actor actor, String kind) {}

  private record Request(Work work, String uri) {}

  private final Trace trace;
  private final NavigableMap<Integer, Long> serverVersions = new TreeMap<>(Map.of(0, 0L));
  private final Map<String, NavigableMap<Long, Integer>> writesByKind = new HashMap<>();
  private final Map<String, ResourceType> types = new HashMap<>();
  /** By version, the delivery or the list that took a cache that far. */
  private final Map<Watch, NavigableMap<Long, Integer>> arrivals = new HashMap<>();
  /** By its id, the version of each informer's list. */
  private final Map<Watch, NavigableMap<Integer, Long>> lists = new HashMap<>();
  private final Map<Integer, Integer> requestsByReply = new HashMap<>();

  public Lineage(Trace trace) {
    this.trace = trace;
    for (Trace.Entry entry : trace.entries()) {
      for (Revision revision : entry.event().revisions()) {
        serverVersions.put(entry.id(), revision.number());
        writesByKind.computeIfAbsent(revision.type().kind(), _ -> new TreeMap<>()).put(revision.number(), entry.id());
        types.put(revision.type().plural() + "." + revision.type().group(), revision.type());
      }
    }
    Map<Request, Integer> unanswered = new HashMap<>();
    Map<Watch, Integer> listed = new HashMap<>();
    for (Trace.Entry entry : trace.entries()) {
      if (entry.event() instanceof Event.Served served) {
        unanswered.put(new Request(served.work(), served.uri()), entry.id());
        served.target().ifPresent(target -> noteListOrWatch(entry.id(), served, target, listed));
      } else if (entry.event() instanceof Event.Replied reply) {
        Integer request = unanswered.remove(new Request(reply.work(), reply.uri()));
        if (request != null) {
          requestsByReply.put(entry.id(), request);
        }
      } else if (entry.event() instanceof Event.Delivered(Actor actor, WatchEvent event) && isChange(event)) {
        arrivalsOf(new Watch(actor, event.object().text("kind"))).put(Metadata.resourceVersion(event.object()),
            entry.id());
      }
    }
  }

  private static boolean isChange(WatchEvent event) {
    return event.type() != WatchEvent.Type.BOOKMARK && event.type() != WatchEvent.Type.ERROR;
  }

  /** A list was an informer's if a watch follows, which also says how far the server that answered it had got. */
  private void noteListOrWatch(int id, Event.Served served, RequestTarget target, Map<Watch, Integer> listed) {
    ResourceType type = typeOf(target).orElse(null);
    if (type == null || !served.refusal().isEmpty()) {
      return;
    }
    Watch watch = new Watch(served.work().actor(), type.kind());
    String from = target.parameter("resourceVersion");
    if (target.verb() == RequestTarget.Verb.LIST) {
      listed.put(watch, id);
    } else if (target.verb() == RequestTarget.Verb.WATCH) {
      NavigableMap<Long, Integer> arrived = arrivalsOf(watch);
      Integer list = listed.remove(watch);
      if (list != null && from.matches("\\d{1,18}")) {
        arrived.putIfAbsent(Long.parseLong(from), list);
        lists.computeIfAbsent(watch, _ -> new TreeMap<>()).put(list, Long.parseLong(from));
      }
    }
  }

  private NavigableMap<Long, Integer> arrivalsOf(Watch watch) {
    return arrivals.computeIfAbsent(watch, _ -> new TreeMap<>());
  }

  /** Empty if the run wrote no object of that resource. */
  public Optional<ResourceType> typeOf(RequestTarget target) {
    return Optional.ofNullable(types.get(target.plural() + "." + target.group()));
  }

  /** What an event used, and for a read of a cache also what it lacked. Each is earlier than the event itself. */
  public List<Parent> parents(int id) {
    Trace.Entry entry = trace.entry(id);
    List<Parent> parents = new ArrayList<>();
    boolean byTimer = entry.wakeup().byTimer() && !(entry.event() instanceof Event.Delivered)
        && !requestsByReply.containsKey(id);
    waker(entry).ifPresent(
        waker -> parents.add(new Parent(waker.id(), byTimer ? Parent.Relation.SET_TIMER : Parent.Relation.WOKE)));
    if (entry.event() instanceof Event.CacheRead(Work work, Work.Read read)) {
      addReadParents(entry, work.actor(), read, parents);
    } else if (entry.event() instanceof Event.Delivered(Actor actor, WatchEvent event) && isChange(event)) {
      holdupOf(actor, event.object().text("kind"), Metadata.resourceVersion(event.object()))
          .ifPresent(holdup -> parents.add(new Parent(holdup.id(), Parent.Relation.HELD_BACK)));
    }
    parents.removeIf(parent -> parent.event() >= id);
    return parents.stream().distinct().toList();
  }

  private void addReadParents(Trace.Entry entry, Actor actor, Work.Read read, List<Parent> parents) {
    String kind = read.type().kind();
    long cached = cachedVersion(entry.id(), actor, read);
    Map.Entry<Long, Integer> arrival = arrivalsOf(new Watch(actor, kind)).floorEntry(cached);
    if (arrival != null) {
      parents.add(new Parent(arrival.getValue(), Parent.Relation.READ));
    }
    int lacked = 0;
    for (Map.Entry<Long, Integer> write : writesOf(kind).tailMap(cached, false).entrySet()) {
      if (write.getKey() > read.serverVersion() || lacked++ == MOST_LACKED) {
        break;
      }
      parents.add(new Parent(write.getValue(), Parent.Relation.LACKED));
      holdupOf(actor, kind, write.getKey())
          .ifPresent(holdup -> parents.add(new Parent(holdup.id(), Parent.Relation.HELD_BACK)));
    }
  }

  private NavigableMap<Long, Integer> writesOf(String kind) {
    return writesByKind.getOrDefault(kind, Collections.emptyNavigableMap());
  }

  /** The write that a delivery carries, the request that a reply answers, or else what last ran or woke the thread. */
  public Optional<Trace.Entry> waker(Trace.Entry entry) {
    int id = switch (entry.event()) {
      case Event.Delivered(Actor _, WatchEvent event) -> isChange(event)
          ? writesOf(event.object().text("kind")).getOrDefault(Metadata.resourceVersion(event.object()), 0)
          : 0;
      case Event.Replied _ -> requestsByReply.getOrDefault(entry.id(), entry.wakeup().event());
      default -> entry.wakeup().event();
    };
    return id == 0 || id >= entry.id() ? Optional.empty() : Optional.of(trace.entry(id));
  }

  /** The server's resourceVersion just after an event. */
  public long versionAt(int id) {
    return Objects.requireNonNull(serverVersions.floorEntry(id)).getValue();
  }

  /** How far a cache had got. A store knows only its newest object, but its list also took in deletions. */
  public long cachedVersion(int id, Actor actor, Work.Read read) {
    NavigableMap<Integer, Long> own = lists.get(new Watch(actor, read.type().kind()));
    Map.Entry<Integer, Long> list = own == null ? null : own.lowerEntry(id);
    return Math.max(read.resourceVersion(), list == null ? 0 : list.getValue());
  }

  public boolean isInformersList(int id, Actor actor, String kind) {
    return lists.getOrDefault(new Watch(actor, kind), Collections.emptyNavigableMap()).containsKey(id);
  }

  /** Whether the process has ever watched this kind. */
  public boolean watches(Actor actor, String kind) {
    Watch watch = new Watch(actor, kind);
    return lists.containsKey(watch) || !arrivalsOf(watch).isEmpty();
  }

  /** The delivery of a revision to a process, or else the first list or delivery that took its cache past it. */
  public Optional<Trace.Entry> arrivalOf(Actor actor, String kind, long version) {
    return Optional.ofNullable(arrivalsOf(new Watch(actor, kind)).ceilingEntry(version))
        .map(arrival -> trace.entry(arrival.getValue()));
  }

  /** The fault or step that was still holding a process's watch back when this revision was written. */
  public Optional<Trace.Entry> holdupOf(Actor actor, String kind, long version) {
    int written = writesOf(kind).getOrDefault(version, Integer.MAX_VALUE);
    for (Holdup holdup : trace.holdups().reversed()) {
      if (holdup.kind().equals(kind) && holdup.actor().orElse(actor).equals(actor) && holdup.fromVersion() <= version
          && arrivalOf(actor, kind, holdup.fromVersion()).filter(end -> end.id() < written).isEmpty()) {
        return Optional.of(trace.entry(holdup.event()));
      }
    }
    return Optional.empty();
  }
}
