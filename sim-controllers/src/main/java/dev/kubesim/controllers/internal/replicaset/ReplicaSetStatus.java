package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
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

  static JsonObject of(JsonObject set, List<JsonObject> pods, Optional<Scaler.Failure> failure,
      Availability availability) {
    LabelSelector allLabels =
        LabelSelector.of(JsonObject.EMPTY.with("matchLabels", Metadata.labels(WorkloadSpecs.template(set))));
    long labelled = pods.stream().filter(pod -> allLabels.matches(Metadata.labels(pod))).count();
    List<JsonObject> ready = pods.stream().filter(Pods::isReady).toList();

    JsonObject status = set.object("status").with("replicas", pods.size());
    status = WorkloadSpecs.withCount(status, "fullyLabeledReplicas", labelled);
    status = WorkloadSpecs.withCount(status, "readyReplicas", ready.size());
    status = WorkloadSpecs.withCount(status, "availableReplicas", ready.stream().filter(availability::holds).count());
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
