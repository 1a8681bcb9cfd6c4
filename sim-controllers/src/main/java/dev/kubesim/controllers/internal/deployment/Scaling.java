package dev.kubesim.controllers.internal.deployment;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Follows a change of a Deployment's count without advancing its rollout. */
final class Scaling {
  private Scaling() {}

  static void plan(JsonObject deployment, Revisions revisions) {
    RolloutLimits limits = RolloutLimits.of(deployment);
    List<PlannedReplicaSet> active = revisions.active();
    if (active.size() == 1) {
      PlannedReplicaSet only = active.get(0);
      if (only.size() != limits.wanted() || only.scaledFor().orElse(limits.wanted()) != limits.wanted()) {
        revisions.resize(only, limits.wanted());
      }
    } else if (active.isEmpty()) {
      revisions.current().or(() -> revisions.all().stream().reduce((older, newer) -> newer))
          .ifPresent(latest -> revisions.scale(latest, limits.wanted()));
    } else if (revisions.current().filter(current -> isSaturated(current, limits.wanted())).isPresent()) {
      revisions.old().forEach(revision -> revisions.scale(revision, 0));
    } else if (RolloutLimits.recreates(deployment)) {
      active.forEach(revision -> revisions.resize(revision, revision.size()));
    } else {
      inProportion(deployment, limits, revisions);
    }
  }

  private static boolean isSaturated(PlannedReplicaSet current, long wanted) {
    return current.size() == wanted && current.available() == wanted && current.scaledFor().orElse(-1) == wanted;
  }

  /** Each ReplicaSet keeps its share of the count and surge, and the largest takes what rounding leaves over. */
  private static void inProportion(JsonObject deployment, RolloutLimits limits, Revisions revisions) {
    long most = limits.wanted() == 0 ? 0 : limits.most();
    long change = most - revisions.sum(PlannedReplicaSet::size);
    List<PlannedReplicaSet> order = new ArrayList<>(revisions.active());
    if (change > 0) {
      // Between two of a size, the newer is the first to grow and the older the first to shrink.
      Collections.reverse(order);
    }
    order.sort(Comparator.comparingLong(PlannedReplicaSet::size).reversed());
    long[] sizes = new long[order.size()];
    long left = change;
    for (int i = 0; i < sizes.length; i++) {
      PlannedReplicaSet revision = order.get(i);
      long fair = fairSize(deployment, revision, most) - revision.size();
      long share = change > 0 ? Math.min(fair, left) : Math.max(fair, left);
      sizes[i] = revision.size() + (left == 0 ? 0 : share);
      left -= sizes[i] - revision.size();
    }
    sizes[0] = Math.max(0, sizes[0] + left);
    for (int i = 0; i < sizes.length; i++) {
      revisions.resize(order.get(i), sizes[i]);
    }
  }

  private static long fairSize(JsonObject deployment, PlannedReplicaSet revision, long most) {
    long noted = revision.scaledWithin().orElse(0);
    long before = noted > 0 ? noted : WorkloadSpecs.reported(deployment, "replicas");
    return before <= 0 && most > 0
        ? revision.size()
        : Math.round((double) revision.size() * most / Math.max(1, before));
  }
}
