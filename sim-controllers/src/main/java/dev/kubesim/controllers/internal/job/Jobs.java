package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads Jobs and their Pods. */
public final class Jobs {
  public static final ResourceType TYPE = new ResourceType("batch", "v1", "Job", "jobs", true);
  static final String FINALIZER = "batch.kubernetes.io/job-tracking";

  private Jobs() {}

  /** The condition {@code Complete} or {@code Failed}, once the Job has one. */
  public static Optional<JsonObject> ending(JsonObject job) {
    JsonObject status = job.object("status");
    return Stream.of("Complete", "Failed").filter(type -> Conditions.holds(status, type)).findFirst()
        .map(type -> Conditions.find(status, type));
  }

  /** Whether the Pod has yet to be counted by its Job. */
  public static boolean isTracked(JsonObject pod) {
    return Metadata.finalizers(pod).contains(FINALIZER);
  }

  static boolean isManagedElsewhere(JsonObject job) {
    String manager = job.object("spec").text("managedBy");
    return !manager.isEmpty() && !manager.equals("kubernetes.io/job-controller");
  }

  static boolean isIndexed(JsonObject job) {
    return job.object("spec").text("completionMode").equals("Indexed");
  }

  static boolean hasLimitPerIndex(JsonObject job) {
    return job.object("spec").has("backoffLimitPerIndex");
  }

  /** Whether a Pod that is being deleted counts for nothing until it has stopped. */
  static boolean waitsForTermination(JsonObject job) {
    return job.object("spec").text("podReplacementPolicy").equals("Failed");
  }

  static boolean succeeded(JsonObject pod) {
    return Pods.phase(pod).equals("Succeeded");
  }

  static boolean failed(JsonObject job, JsonObject pod) {
    return Pods.isFinished(pod) ? !succeeded(pod) : Metadata.isBeingDeleted(pod) && !waitsForTermination(job);
  }

  static List<JsonObject> containerStatuses(JsonObject pod) {
    return Stream.of("containerStatuses", "initContainerStatuses")
        .flatMap(field -> pod.object("status").array(field).objects().stream()).toList();
  }

  /** The best guess at when a Pod ended. */
  static Instant finishTime(JsonObject pod) {
    JsonObject metadata = pod.object("metadata");
    JsonObject ready = Conditions.find(pod.object("status"), "Ready");
    return containerStatuses(pod).stream()
        .flatMap(it -> Timestamps.parse(it.object("state").object("terminated").text("finishedAt")).stream())
        .max(Comparator.naturalOrder())
        .or(() -> Timestamps.parse(ready.text("lastTransitionTime")).filter(unused -> !Pods.isReady(pod)))
        .or(() -> Timestamps.parse(metadata.text("deletionTimestamp"))
            .map(end -> end.minusSeconds(metadata.integer("deletionGracePeriodSeconds", 0))))
        .or(() -> Timestamps.parse(metadata.text("creationTimestamp"))).orElse(Instant.EPOCH);
  }
}
