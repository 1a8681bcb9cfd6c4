package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.Availability;
import dev.kubesim.controllers.internal.workload.Scaler;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Timestamps;
import java.util.List;
import java.util.Optional;

/** Works out the status of a ReplicaSet or ReplicationController. */
final class ReplicaSetStatus {
  private static final String FAILURE = "ReplicaFailure";

  private ReplicaSetStatus() {}

  static JsonObject of(JsonObject set, List<Replica> pods, Optional<Scaler.Failure> failure,
      Availability availability) {
    LabelSelector allLabels =
        LabelSelector.of(JsonObject.EMPTY.with("matchLabels", Metadata.labels(WorkloadSpecs.template(set))));
    int ready = 0;
    int available = 0;
    for (Replica replica : pods) {
      if (replica.isReady()) {
        ready++;
        available += availability.minReady().isZero() || availability.holds(replica.pod()) ? 1 : 0;
      }
    }

    JsonObject status = set.object("status").with("replicas", pods.size());
    status = WorkloadSpecs.withCount(status, "fullyLabeledReplicas", Replica.matching(allLabels, pods).size());
    status = WorkloadSpecs.withCount(status, "readyReplicas", ready);
    status = WorkloadSpecs.withCount(status, "availableReplicas", available);
    status = WorkloadSpecs.withCount(status, "observedGeneration", Metadata.generation(set));
    if (failure.isEmpty()) {
      return Conditions.remove(status, FAILURE);
    }
    // The first message stays. Each names a new Pod, so writing them all would wake the controller past its back-off.
    return Conditions.holds(status, FAILURE)
        ? status
        : Conditions.set(status, Conditions.of(FAILURE, true, failure.get().reason(), failure.get().message()),
            Timestamps.format(availability.now()));
  }
}
