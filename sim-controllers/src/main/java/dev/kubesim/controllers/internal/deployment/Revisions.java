package dev.kubesim.controllers.internal.deployment;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A Deployment's ReplicaSets during one reconcile. Each change to them is planned as a write. */
final class Revisions {
  private final JsonObject deployment;
  private final RolloutLimits limits;
  private final DeploymentStatus status;
  private final WritePlan writes;
  private final EventRecorder events;
  private final List<PlannedReplicaSet> all;
  private Optional<PlannedReplicaSet> current;

  Revisions(JsonObject deployment, List<JsonObject> sets, DeploymentStatus status, WritePlan writes,
      EventRecorder events) {
    this.deployment = deployment;
    this.limits = RolloutLimits.of(deployment);
    this.status = status;
    this.writes = writes;
    this.events = events;
    this.all = new ArrayList<>(sets.stream().sorted(WorkloadSpecs.OLDEST_FIRST).map(PlannedReplicaSet::new).toList());
    this.current = all.stream().filter(revision -> revision.hasTemplateOf(deployment)).findFirst();
  }

  /** The one that has the Deployment's template. */
  Optional<PlannedReplicaSet> current() {
    return current;
  }

  /** Oldest first, as are the other lists. */
  List<PlannedReplicaSet> all() {
    return List.copyOf(all);
  }

  List<PlannedReplicaSet> old() {
    return all.stream().filter(revision -> !current.equals(Optional.of(revision))).toList();
  }

  /** Those that ask for Pods. */
  List<PlannedReplicaSet> active() {
    return all.stream().filter(revision -> revision.size() > 0).toList();
  }

  long sum(ToLongFunction<PlannedReplicaSet> count) {
    return all.stream().mapToLong(count).sum();
  }

  /** Brings the current one's number and annotations up to date, which is all that an undo takes. */
  void refreshCurrent() {
    current.ifPresent(revision -> {
      JsonObject before = revision.set();
      revision.makeCurrent(deployment, nextNumber());
      if (!revision.set().equals(before)) {
        writes.update(WorkloadSpecs.REPLICA_SET, revision.set());
      }
      status.found(revision);
    });
  }

  /** Makes the current one. {@code cached} tells a namesake with another template from one that was made earlier. */
  PlannedReplicaSet create(long size, Store cached) {
    PlannedReplicaSet revision = PlannedReplicaSet.draft(deployment);
    revision.makeCurrent(deployment, nextNumber());
    revision.resize(size, limits);
    writes.create(WorkloadSpecs.REPLICA_SET, revision.set()).onSuccess(() -> announce(revision, 0, size))
        .onFailure(reply -> refused(revision, reply, cached.get(ObjectKey.of(revision.set()))));
    all.add(revision);
    current = Optional.of(revision);
    status.created(revision);
    return revision;
  }

  private void refused(PlannedReplicaSet revision, Reply reply, @Nullable JsonObject namesake) {
    DeploymentStatus instead = status.afresh();
    if (!reply.conflict() && !reply.hasCause("NamespaceTerminating")) {
      String message = "Failed to create new replica set \"" + revision.name() + "\": " + reply.message();
      events.warning(deployment, DeploymentStatus.CREATE_ERROR, message);
      instead.notCreated(message);
    } else if (reply.conflict() && namesake != null && !(new PlannedReplicaSet(namesake).hasTemplateOf(deployment)
        && WorkloadSpecs.controllerUid(namesake).equals(Metadata.uid(deployment)))) {
      instead.collided();
    }
    instead.write(writes);
  }

  /** Also notes on the ReplicaSet for which count of the Deployment it was scaled. */
  void resize(PlannedReplicaSet revision, long size) {
    JsonObject before = revision.set();
    revision.resize(size, limits);
    if (!revision.set().equals(before)) {
      writes.update(WorkloadSpecs.REPLICA_SET, revision.set())
          .onSuccess(() -> announce(revision, WorkloadSpecs.replicas(before), size));
    }
  }

  /** Says whether the size is new. If not, nothing is written. */
  boolean scale(PlannedReplicaSet revision, long size) {
    boolean changes = revision.size() != size;
    if (changes) {
      resize(revision, size);
    }
    return changes;
  }

  /** Deletes the old ones beyond {@code revisionHistoryLimit}, unless they still have Pods. */
  void prune() {
    List<PlannedReplicaSet> history = old().stream().filter(revision -> !Metadata.isBeingDeleted(revision.set()))
        .sorted(Comparator.comparingLong(PlannedReplicaSet::number)).toList();
    long limit = deployment.object("spec").integer("revisionHistoryLimit", Integer.MAX_VALUE);
    history.stream().limit(Math.max(0, history.size() - limit)).filter(PlannedReplicaSet::isSpent)
        .forEach(revision -> writes.delete(WorkloadSpecs.REPLICA_SET, revision.set()));
  }

  private long nextNumber() {
    return old().stream().mapToLong(PlannedReplicaSet::number).max().orElse(0) + 1;
  }

  private void announce(PlannedReplicaSet revision, long from, long to) {
    if (from != to) {
      events.normal(deployment, "ScalingReplicaSet",
          "Scaled " + (to > from ? "up" : "down") + " replica set " + revision.name() + " from " + from + " to " + to);
    }
  }
}
