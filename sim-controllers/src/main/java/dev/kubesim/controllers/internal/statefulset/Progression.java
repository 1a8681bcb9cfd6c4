package dev.kubesim.controllers.internal.statefulset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Availability;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides a StatefulSet's next step: first the wanted Pods, then the surplus, and only then an update. */
final class Progression {
  /** The most Pods that one reconcile creates. */
  private static final int BURST = 500;

  private final Members members;
  private final NavigableMap<Long, JsonObject> pods = new TreeMap<>();
  private final SetRevisions versions;
  private final Availability availability;
  private final MemberWrites writes;
  private final JsonObject strategy;
  private final boolean ordered;

  Progression(Members members, List<JsonObject> pods, SetRevisions versions, Availability availability,
      MemberWrites writes) {
    this.members = members;
    this.versions = versions;
    this.availability = availability;
    this.writes = writes;
    this.strategy = members.set().object("spec").object("updateStrategy");
    this.ordered = !members.set().object("spec").text("podManagementPolicy").equals("Parallel");
    pods.forEach(pod -> this.pods.put(Members.ordinal(pod), pod));
  }

  void plan() {
    if (keepWanted() && removeSurplus() && strategy.text("type").equals("RollingUpdate")) {
      updateOne();
    }
  }

  /** Says whether to go on. */
  private boolean keepWanted() {
    int created = 0;
    for (long ordinal = members.first(); ordinal < members.end() && created < BURST; ordinal++) {
      JsonObject pod = pods.get(ordinal);
      if (pod == null) {
        writes.create(members.newPod(ordinal, isHeldBack(ordinal) ? versions.current() : versions.update()));
        created++;
      } else if (!Metadata.isBeingDeleted(pod)) {
        keep(pod);
      }
      if (ordered && !isHealthy(pod)) {
        return false;
      }
    }
    return true;
  }

  private void keep(JsonObject pod) {
    if (Pods.isFinished(pod)) {
      writes.delete(pod);
      return;
    }
    if (Pods.phase(pod).equals("Pending")) {
      writes.createMissingClaims(pod);
    }
    if (!ordered || isHealthy(pod)) {
      writes.repair(pod);
      writes.applyRetention(pod);
    }
  }

  /** Whether a Pod of that ordinal is made from the template before the update. */
  private boolean isHeldBack(long ordinal) {
    long position = ordinal - members.first();
    return strategy.text("type").equals("RollingUpdate")
        && position < (strategy.has("rollingUpdate")
            ? partition()
            : WorkloadSpecs.reported(members.set(), "currentReplicas"));
  }

  /** Says whether to go on. */
  private boolean removeSurplus() {
    List<JsonObject> surplus =
        pods.descendingMap().values().stream().filter(pod -> !members.wants(Members.ordinal(pod))).toList();
    surplus.forEach(writes::applyRetention);
    if (!ordered || surplus.isEmpty()) {
      surplus.stream().filter(pod -> !Metadata.isBeingDeleted(pod)).forEach(writes::delete);
      return true;
    }
    // An unhealthy Pod may go only if it is the lowest such: the others are waiting for that one to recover.
    JsonObject highest = surplus.get(0);
    if (!Metadata.isBeingDeleted(highest)
        && (isHealthy(highest) || surplus.stream().skip(1).allMatch(this::isHealthy))) {
      writes.delete(highest);
    }
    return false;
  }

  /** From the highest ordinal down to the partition, each Pod waits until those above it are new and healthy. */
  private void updateOne() {
    for (long ordinal = members.end() - 1; ordinal >= members.first() + partition(); ordinal--) {
      JsonObject pod = pods.get(ordinal);
      if (pod != null && Pods.isActive(pod) && !SetRevisions.isOf(pod, versions.update())) {
        writes.delete(pod);
        return;
      }
      if (!isHealthy(pod)) {
        return;
      }
    }
  }

  private long partition() {
    return strategy.object("rollingUpdate").integer("partition", 0);
  }

  private boolean isHealthy(@Nullable JsonObject pod) {
    return pod != null && SetRevisions.isServing(pod) && availability.holds(pod) && !Metadata.isBeingDeleted(pod);
  }
}
