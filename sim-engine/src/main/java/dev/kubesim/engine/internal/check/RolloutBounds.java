package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Compared;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.EventPhrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.trace.Work;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Deployment's controller never raises its ReplicaSets' counts past the surge, nor takes away an available Pod that
 * the rollout needs. Kubernetes' own has no expectations, so it promises this only of the ReplicaSets as it saw them.
 */
final class RolloutBounds implements Checker {
  private static final String SIZED_FOR = "deployment.kubernetes.io/desired-replicas";

  private final WorldView world;
  private final Notes notes;
  private final WorkloadHistory workloads;
  /** The work that last changed each ReplicaSet's count, by its UID. */
  private final Map<String, Work> scalers = new HashMap<>();

  RolloutBounds(WorldView world, Notes notes, WorkloadHistory workloads) {
    this.world = world;
    this.notes = notes;
    this.workloads = workloads;
  }

  @Override
  public Scope scope() {
    return Scope.of(BuiltinCheck.ROLLOUT_BOUNDS).needing(Sight.WORKLOAD_CONTROLLER);
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    return Judgement.first(entry.event().revisions(), revision -> written(entry.event(), revision));
  }

  private Judgement written(Event event, Revision revision) {
    boolean scales = revision.after() != null && size(revision.after()) != size(revision.before())
        && revision.type().sameResource(Kinds.REPLICA_SET);
    Event.Served served = scales ? workloads.byControllerOf(WorkloadKind.DEPLOYMENT, event).orElse(null) : null;
    if (served == null) {
      return Judgement.HOLDS;
    }
    scalers.put(Metadata.uid(revision.object()), served.work());
    WorkloadHistory.Owner owner = workloads.ownerOf(revision.object()).orElse(null);
    return owner != null && owner.workload == WorkloadKind.DEPLOYMENT
        ? judge(owner, served, revision)
        : Judgement.HOLDS;
  }

  /** A ReplicaSet as the work's cache held it, which is null if it did not, and as it is. */
  private record Sighting(@Nullable JsonObject seen, JsonObject actual, boolean scaledByThisWork) {
    long size() {
      return scaledByThisWork
          ? RolloutBounds.size(actual)
          : Math.min(RolloutBounds.size(seen), RolloutBounds.size(actual));
    }

    /** A status lags its spec, so it may count Pods that are on their way out. */
    long available() {
      long reported = Math.max(RolloutBounds.available(seen), RolloutBounds.available(actual));
      return scaledByThisWork ? Math.min(size(), reported) : reported;
    }
  }

  private Judgement judge(WorkloadHistory.Owner owner, Event.Served served, Revision revision) {
    Work work = served.work();
    Optional<Work.Read> read = work.readOf(revision.type());
    List<JsonObject> specs = owner.versionsFor(work).stream().map(version -> version.object("spec")).toList();
    if (read.isEmpty() || specs.stream().anyMatch(spec -> spec.flag("paused"))) {
      return Judgement.HOLDS;
    }
    List<Sighting> sets = sightings(owner, work, read.get().resourceVersion());
    if (sets.stream().anyMatch(set -> specs.stream().anyMatch(spec -> awaitsScaling(set.seen(), spec)))) {
      return Judgement.HOLDS;
    }
    notes.judged(BuiltinCheck.ROLLOUT_BOUNDS);
    long size = size(revision.after());
    if (size > size(revision.before())) {
      long total = sets.stream().mapToLong(Sighting::size).sum();
      long most = specs.stream().mapToLong(spec -> spec.integer("replicas", 1) + surge(spec)).max().orElseThrow();
      if (total > most) {
        return violated(owner, served, revision, "to ask for at most " + Phrases.counted(most, "Pod"), total);
      }
    } else if (size < Math.min(size(revision.before()), available(revision.before()))) {
      long left = sets.stream().mapToLong(Sighting::available).sum();
      long least = specs.stream().mapToLong(RolloutBounds::leastAvailable).min().orElseThrow();
      if (left < least) {
        return violated(owner, served, revision, "to keep " + Phrases.counted(least, "Pod") + " available", left);
      }
    }
    return Judgement.HOLDS;
  }

  /** The Deployment's ReplicaSets, with any that it has lost since the cache was read. */
  private List<Sighting> sightings(WorkloadHistory.Owner owner, Work work, long readVersion) {
    List<Sighting> sets = new ArrayList<>();
    for (WorkloadHistory.Owner set : workloads.all()) {
      Map.Entry<Long, JsonObject> entry = set.versions.floorEntry(readVersion);
      JsonObject seen = entry == null || (set.gone && set.versions.lastKey() <= readVersion) ? null : entry.getValue();
      if (owner.children.containsKey(Metadata.uid(set.latest()))
          || workloads.ownerOf(seen).equals(Optional.of(owner))) {
        sets.add(new Sighting(seen, set.latest(), work.equals(scalers.get(Metadata.uid(set.latest())))));
      }
    }
    return sets;
  }

  /** A scale in mid-rollout is spread over the ReplicaSets in proportion, with no regard for availability. */
  private static boolean awaitsScaling(@Nullable JsonObject set, JsonObject spec) {
    String sizedFor = set == null ? "" : set.object("metadata").object("annotations").text(SIZED_FOR);
    return size(set) > 0 && !sizedFor.isEmpty() && !sizedFor.equals(Long.toString(spec.integer("replicas", 1)));
  }

  private Judgement violated(WorkloadHistory.Owner owner, Event.Served served, Revision revision, String expected,
      long found) {
    Witness witness = Witness.at(served,
        new Compared(revision.type(), set -> workloads.ownerOf(set).equals(Optional.of(owner)),
            List.of("spec.replicas", "status.availableReplicas")),
        owner.compared("spec.replicas", "spec.strategy"));
    return new Judgement.Violated(Violation
        .of(BuiltinCheck.ROLLOUT_BOUNDS, "the ReplicaSets of " + owner + " " + expected,
            found + " " + Phrases.at(world.nanos(), revision.number()), witness)
        .because(EventPhrases.site(served) + " scales a ReplicaSet further than the strategy allows.",
            "raise counts only within maxSurge, and lower them only within maxUnavailable."));
  }

  private static long surge(JsonObject spec) {
    return amount(spec.at("strategy", "rollingUpdate", "maxSurge"), spec.integer("replicas", 1), true);
  }

  private static long leastAvailable(JsonObject spec) {
    if (spec.object("strategy").text("type").equals("Recreate")) {
      return 0;
    }
    long replicas = spec.integer("replicas", 1);
    long unavailable = amount(spec.at("strategy", "rollingUpdate", "maxUnavailable"), replicas, false);
    return replicas - (unavailable == 0 && surge(spec) == 0 ? 1 : unavailable);
  }

  /** A number, or a percentage of {@code total}. */
  static long amount(@Nullable Json value, long total, boolean roundUp) {
    return switch (value) {
      case Json.Int(long number) -> number;
      case Json.Text(String text) when text.matches("\\d{1,9}%") ->
        (Long.parseLong(text.substring(0, text.length() - 1)) * total + (roundUp ? 99 : 0)) / 100;
      case null, default -> 0;
    };
  }

  private static long size(@Nullable JsonObject set) {
    return set == null ? 0 : set.object("spec").integer("replicas", 1);
  }

  private static long available(@Nullable JsonObject set) {
    return set == null ? 0 : set.object("status").integer("availableReplicas", 0);
  }
}
