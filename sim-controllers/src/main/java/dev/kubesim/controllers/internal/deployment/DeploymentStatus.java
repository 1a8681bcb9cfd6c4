package dev.kubesim.controllers.internal.deployment;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds up a Deployment's next status, and its revision annotation, during one reconcile. */
final class DeploymentStatus {
  static final String CREATE_ERROR = "ReplicaSetCreateError";

  private static final String PROGRESSING = "Progressing";
  private static final String FAILURE = "ReplicaFailure";
  private static final String COMPLETE = "NewReplicaSetAvailable";
  private static final String TIMED_OUT = "ProgressDeadlineExceeded";
  private static final String PAUSED = "DeploymentPaused";
  private static final String TRUE = "True";
  private static final String FALSE = "False";

  private final JsonObject cached;
  private final Instant now;
  private JsonObject deployment;
  private Optional<Instant> deadline = Optional.empty();

  DeploymentStatus(JsonObject deployment, Instant now) {
    this.cached = deployment;
    this.deployment = deployment;
    this.now = now;
  }

  static boolean isComplete(JsonObject deployment) {
    return WorkloadSpecs.reported(deployment, "observedGeneration") >= Metadata.generation(deployment)
        && Stream.of("replicas", "updatedReplicas", "availableReplicas")
            .allMatch(field -> WorkloadSpecs.reported(deployment, field) == WorkloadSpecs.replicas(deployment));
  }

  /** One that has none of this one's changes. */
  DeploymentStatus afresh() {
    return new DeploymentStatus(cached, now);
  }

  void write(WritePlan writes) {
    // An annotation that is written with the status does not move the generation.
    if (!deployment.equals(cached)) {
      writes.updateStatus(WorkloadSpecs.DEPLOYMENT, deployment);
    }
  }

  /** When the rollout will have timed out, if it makes no progress until then. */
  Optional<Instant> deadline() {
    return deadline;
  }

  void notePause(boolean paused) {
    String reason = progress().text("reason");
    if (!reason.equals(TIMED_OUT) && paused != reason.equals(PAUSED)) {
      setProgress("Unknown", paused ? PAUSED : "DeploymentResumed", "Deployment is " + (paused ? "paused" : "resumed"));
    }
  }

  void found(PlannedReplicaSet current) {
    deployment = WorkloadSpecs.withAnnotation(deployment, PlannedReplicaSet.NUMBER, Long.toString(current.number()));
    if (progress().isEmpty()) {
      setProgress(TRUE, "FoundNewReplicaSet", "Found new replica set \"" + current.name() + "\"");
    }
  }

  void created(PlannedReplicaSet current) {
    setProgress(TRUE, "NewReplicaSetCreated", "Created new replica set \"" + current.name() + "\"");
    found(current);
  }

  void notCreated(String message) {
    setProgress(FALSE, CREATE_ERROR, message);
  }

  void collided() {
    setCount("collisionCount", WorkloadSpecs.reported(cached, "collisionCount") + 1);
  }

  void count(Revisions revisions) {
    long available = revisions.sum(PlannedReplicaSet::available);
    setCount("observedGeneration", Metadata.generation(cached));
    setCount("replicas", revisions.sum(revision -> revision.reported("replicas")));
    setCount("updatedReplicas", revisions.current().map(revision -> revision.reported("replicas")).orElse(0L));
    setCount("readyReplicas", revisions.sum(revision -> revision.reported("readyReplicas")));
    setCount("availableReplicas", available);
    setCount("unavailableReplicas", Math.max(0, revisions.sum(PlannedReplicaSet::size) - available));
    if (available >= RolloutLimits.of(cached).leastAvailable()) {
      set(condition("Available", TRUE, "MinimumReplicasAvailable", "Deployment has minimum availability."));
    } else {
      set(condition("Available", FALSE, "MinimumReplicasUnavailable",
          "Deployment does not have minimum availability."));
    }
  }

  /** Call this after {@link #count}. */
  void judgeProgress(Revisions revisions) {
    String subject = revisions.current().map(current -> "ReplicaSet \"" + current.name() + "\"")
        .orElse("Deployment \"" + Metadata.name(cached) + "\"");
    // Once a rollout is over, Pods that come and go are not its progress.
    boolean over = progress().text("reason").equals(COMPLETE) && oldPods(deployment) == 0;
    if (!hasDeadline()) {
      remove(PROGRESSING);
    } else if (!over && isComplete(deployment)) {
      setProgress(TRUE, COMPLETE, subject + " has successfully progressed.");
    } else if (!over && hasAdvanced()) {
      replace(condition(PROGRESSING, TRUE, "ReplicaSetUpdated", subject + " is progressing."));
    } else if (dueAt().filter(now::isAfter).isPresent()) {
      setProgress(FALSE, TIMED_OUT, subject + " has timed out progressing.");
    }
    deadline = dueAt().map(due -> due.plusSeconds(1));
    Stream.concat(revisions.current().stream(), revisions.old().stream())
        .map(revision -> Conditions.find(revision.set().object("status"), FAILURE)).filter(it -> !it.isEmpty())
        .findFirst().ifPresentOrElse(this::set, () -> remove(FAILURE));
  }

  private boolean hasAdvanced() {
    return oldPods(deployment) < oldPods(cached) || Stream.of("updatedReplicas", "readyReplicas", "availableReplicas")
        .anyMatch(field -> WorkloadSpecs.reported(deployment, field) > WorkloadSpecs.reported(cached, field));
  }

  private static long oldPods(JsonObject deployment) {
    return WorkloadSpecs.reported(deployment, "replicas") - WorkloadSpecs.reported(deployment, "updatedReplicas");
  }

  private Optional<Instant> dueAt() {
    return List.of(COMPLETE, TIMED_OUT).contains(progress().text("reason"))
        ? Optional.empty()
        : Timestamps.parse(progress().text("lastUpdateTime")).map(updated -> updated.plusSeconds(deadlineSeconds()));
  }

  private long deadlineSeconds() {
    return cached.object("spec").integer("progressDeadlineSeconds", Integer.MAX_VALUE);
  }

  private boolean hasDeadline() {
    return deadlineSeconds() < Integer.MAX_VALUE;
  }

  private JsonObject progress() {
    return Conditions.find(status(), PROGRESSING);
  }

  private void setProgress(String state, String reason, String message) {
    if (hasDeadline()) {
      set(condition(PROGRESSING, state, reason, message));
    }
  }

  private static JsonObject condition(String type, String state, String reason, String message) {
    return JsonObject.EMPTY.with("type", type).with("status", state).with("reason", reason).with("message", message);
  }

  /** A new message alone is no news. */
  private void set(JsonObject condition) {
    JsonObject old = Conditions.find(status(), condition.text("type"));
    if (!old.text("status").equals(condition.text("status")) || !old.text("reason").equals(condition.text("reason"))) {
      replace(condition);
    }
  }

  /** As in Kubernetes, the condition that changed last comes last. */
  private void replace(JsonObject condition) {
    JsonObject old = Conditions.find(status(), condition.text("type"));
    Json stamp = Json.of(Timestamps.format(now));
    Json since = old.text("status").equals(condition.text("status")) ? old.get("lastTransitionTime") : stamp;
    remove(condition.text("type"));
    JsonObject stamped = condition.with("lastUpdateTime", stamp).withOptional("lastTransitionTime", since);
    deployment = deployment.withPath(status().array("conditions").plus(stamped), "status", "conditions");
  }

  private void remove(String type) {
    deployment = deployment.with("status", Conditions.remove(status(), type));
  }

  private void setCount(String field, long count) {
    deployment = deployment.with("status", WorkloadSpecs.withCount(status(), field, count));
  }

  private JsonObject status() {
    return deployment.object("status");
  }
}
