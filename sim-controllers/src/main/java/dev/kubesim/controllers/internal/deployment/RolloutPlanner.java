package dev.kubesim.controllers.internal.deployment;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Store;
import java.util.List;
import java.util.function.Predicate;

/** Decides a Deployment's next step. */
final class RolloutPlanner {
  private final JsonObject deployment;
  private final RolloutLimits limits;
  private final Revisions revisions;
  private final DeploymentStatus status;
  private final Store cachedSets;
  private final Predicate<JsonObject> hasRunningPods;

  RolloutPlanner(JsonObject deployment, Revisions revisions, DeploymentStatus status, Store cachedSets,
      Predicate<JsonObject> hasRunningPods) {
    this.deployment = deployment;
    this.limits = RolloutLimits.of(deployment);
    this.revisions = revisions;
    this.status = status;
    this.cachedSets = cachedSets;
    this.hasRunningPods = hasRunningPods;
  }

  void plan() {
    if (Metadata.isBeingDeleted(deployment)) {
      status.count(revisions);
      return;
    }
    boolean paused = deployment.object("spec").flag("paused");
    status.notePause(paused);
    revisions.refreshCurrent();
    if (paused || wasScaled()) {
      Scaling.plan(deployment, revisions);
      if (paused) {
        revisions.prune();
      }
      status.count(revisions);
      return;
    }
    boolean wasMissing = revisions.current().isEmpty();
    boolean moved = RolloutLimits.recreates(deployment) ? recreate() : roll();
    if (wasMissing && revisions.current().isPresent()) {
      // As in Kubernetes, a new ReplicaSet is announced with the old counts, and the next reconcile counts it.
      return;
    }
    if (!moved && DeploymentStatus.isComplete(deployment)) {
      revisions.prune();
    }
    status.count(revisions);
    status.judgeProgress(revisions);
  }

  private boolean wasScaled() {
    return revisions.active().stream().anyMatch(it -> it.scaledFor().orElse(limits.wanted()) != limits.wanted());
  }

  private boolean recreate() {
    List<PlannedReplicaSet> old = revisions.old();
    if (old.stream().anyMatch(it -> it.size() > 0 || it.reported("replicas") > 0 || hasRunningPods.test(it.set()))) {
      old.forEach(revision -> revisions.scale(revision, 0));
      return true;
    }
    return revisions.scale(currentOrNew(limits.wanted()), limits.wanted());
  }

  private boolean roll() {
    PlannedReplicaSet current = currentOrNew(grown(0));
    return revisions.scale(current, grown(current.size())) || shrinkOld(current);
  }

  private PlannedReplicaSet currentOrNew(long size) {
    return revisions.current().orElseGet(() -> revisions.create(size, cachedSets));
  }

  private long grown(long size) {
    return Math.min(limits.wanted(), size + Math.max(0, limits.most() - revisions.sum(PlannedReplicaSet::size)));
  }

  private boolean shrinkOld(PlannedReplicaSet current) {
    List<PlannedReplicaSet> old = revisions.old().stream().filter(revision -> revision.size() > 0).toList();
    long total = revisions.sum(PlannedReplicaSet::size);
    // The new Pods that are not available yet may never be, so no old Pod makes way for them.
    long allowance = total - limits.leastAvailable() - (current.size() - current.available());
    if (allowance <= 0) {
      return false;
    }
    // Unavailable Pods go first: they cost no availability, and would otherwise block the rollout for ever.
    for (PlannedReplicaSet revision : old) {
      long unavailable = revision.size() - revision.available();
      if (allowance > 0 && unavailable < 0) {
        // Its status still counts Pods that it has been told to give up, so the sum below would be too high.
        return revisions.sum(PlannedReplicaSet::size) < total;
      }
      long cut = Math.max(0, Math.min(allowance, unavailable));
      revisions.scale(revision, revision.size() - cut);
      allowance -= cut;
    }
    long spare = revisions.sum(PlannedReplicaSet::available) - limits.leastAvailable();
    for (PlannedReplicaSet revision : old) {
      long cut = Math.max(0, Math.min(spare, revision.size()));
      revisions.scale(revision, revision.size() - cut);
      spare -= cut;
    }
    return revisions.sum(PlannedReplicaSet::size) < total;
  }
}
