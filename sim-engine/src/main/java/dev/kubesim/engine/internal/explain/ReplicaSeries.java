package dev.kubesim.engine.internal.explain;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.ReplicaCounts;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Recording;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For a few owners: how many replicas each wants, how many are live, and how many each process has been told of. */
final class ReplicaSeries {
  private static final int MOST_OWNERS = 4;

  private record Siblings(String ownerUid, ResourceType type) {}

  private record Line(Recording.Measure measure, String process) {}

  private final WorldView world;
  private final Secrets secrets;
  private final Map<String, Revision> owners = new HashMap<>();

  ReplicaSeries(WorldView world, Secrets secrets) {
    this.world = world;
    this.secrets = secrets;
  }

  /** Those with children that the broken check is about come first, and then those with Pods. */
  List<Recording.Series> of(Optional<Compared> focus) {
    Map<Siblings, Integer> ranks = new LinkedHashMap<>();
    for (Revision revision : world.history().all()) {
      if (revision.before() == null && ReplicaCounts.path(world, revision.type()).isPresent()) {
        owners.put(Metadata.uid(revision.object()), revision);
      }
      boolean focused = focus
          .filter(it -> it.type().sameResource(revision.type()) && it.selects().test(revision.object())).isPresent();
      if (focused || Kinds.isPod(revision.type())) {
        siblingsOf(revision.type(), revision.after())
            .ifPresent(siblings -> ranks.merge(siblings, focused ? 0 : 1, Math::min));
      }
    }
    return ranks.entrySet().stream().sorted(Map.Entry.comparingByValue()).limit(MOST_OWNERS)
        .flatMap(entry -> series(entry.getKey())).toList();
  }

  private Optional<Siblings> siblingsOf(ResourceType type, @Nullable JsonObject child) {
    return Optional.ofNullable(child).filter(it -> Kinds.isLive(type, it)).stream()
        .flatMap(it -> Metadata.owners(it).stream())
        .map(OwnerReference::uid).filter(owners::containsKey).findFirst().map(uid -> new Siblings(uid, type));
  }

  private Stream<Recording.Series> series(Siblings siblings) {
    Revision owner = Objects.requireNonNull(owners.get(siblings.ownerUid()));
    List<String> path = ReplicaCounts.path(world, owner.type()).orElseThrow();
    NavigableMap<Long, Long> live = new TreeMap<>(Map.of(0L, 0L));
    Map<Line, List<Recording.Point>> lines = new LinkedHashMap<>();
    int number = 0;
    for (Trace.Entry entry : world.trace().entries()) {
      int moment = ++number;
      for (Revision revision : entry.event().revisions()) {
        if (Metadata.uid(revision.object()).equals(siblings.ownerUid())) {
          add(lines, new Line(Recording.Measure.DESIRED, ""), moment,
              revision.after() == null ? -1 : ReplicaCounts.of(revision.after(), path).orElse(-1));
        }
        live.put(revision.number(), live.lastEntry().getValue() + counts(siblings, revision.type(), revision.after())
            - counts(siblings, revision.type(), revision.before()));
        add(lines, new Line(Recording.Measure.ACTUAL, ""), moment, live.lastEntry().getValue());
      }
      entry.event().by().filter(Actor::underTest).map(actor -> new Line(Recording.Measure.CACHED, actor.name()))
          .ifPresent(line -> {
            if (entry.event() instanceof Event.Ended && lines.containsKey(line)) {
              add(lines, line, moment, -1);
            }
            Recorder.sight(world, entry.event()).filter(sight -> sight.kind().equals(siblings.type().kind())).ifPresent(
                sight -> add(lines, line, moment,
                    Objects.requireNonNull(live.floorEntry(sight.resourceVersion())).getValue()));
          });
    }
    String title = secrets.mask(Phrases.plural(siblings.type().kind()) + " of " + Recorder.named(owner.object()));
    return lines.entrySet().stream()
        .map(line -> new Recording.Series(title, line.getKey().measure(), line.getKey().process(), line.getValue()));
  }

  private int counts(Siblings siblings, ResourceType type, @Nullable JsonObject object) {
    return siblingsOf(type, object).equals(Optional.of(siblings)) ? 1 : 0;
  }

  private static void add(Map<Line, List<Recording.Point>> lines, Line line, int moment, long value) {
    List<Recording.Point> points = lines.computeIfAbsent(line, _ -> new ArrayList<>());
    if (points.isEmpty() || points.getLast().value() != value) {
      points.add(new Recording.Point(moment, value));
    }
  }
}
