package dev.kubesim.controllers.internal.statefulset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.Availability;
import dev.kubesim.controllers.internal.workload.ControllerRevisions;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.List;

/**
 * The two revisions that a StatefulSet's Pods are made from, and the status that counts them.
 *
 * @param current the one that the last finished update led to
 * @param update the one that has the set's template
 */
record SetRevisions(JsonObject current, JsonObject update) {
  static SetRevisions of(JsonObject set, ControllerRevisions history) {
    return new SetRevisions(history.named(set.object("status").text("currentRevision")).orElse(history.latest()),
        history.latest());
  }

  static boolean isOf(JsonObject pod, JsonObject revision) {
    return Metadata.labels(pod).text(ControllerRevisions.POD_LABEL).equals(Metadata.name(revision));
  }

  static boolean isServing(JsonObject pod) {
    return Pods.phase(pod).equals("Running") && Pods.isReady(pod);
  }

  JsonObject status(JsonObject set, List<JsonObject> pods, Availability availability) {
    List<JsonObject> ready = pods.stream().filter(SetRevisions::isServing).toList();
    long updated = count(pods, update);
    boolean finished = set.object("spec").object("updateStrategy").text("type").equals("RollingUpdate")
        && pods.size() == WorkloadSpecs.replicas(set) && updated == pods.size() && ready.size() == pods.size();
    JsonObject settled = finished ? update : current;
    JsonObject status = set.object("status").with("observedGeneration", Metadata.generation(set))
        .with("replicas", pods.size()).with("availableReplicas", ready.stream().filter(availability::holds).count())
        .with("currentRevision", Metadata.name(settled)).with("updateRevision", Metadata.name(update));
    status = WorkloadSpecs.withCount(status, "readyReplicas", ready.size());
    status = WorkloadSpecs.withCount(status, "currentReplicas", count(pods, settled));
    return WorkloadSpecs.withCount(status, "updatedReplicas", updated);
  }

  private static long count(List<JsonObject> pods, JsonObject revision) {
    return pods.stream().filter(pod -> !Metadata.isBeingDeleted(pod) && isOf(pod, revision)).count();
  }
}
