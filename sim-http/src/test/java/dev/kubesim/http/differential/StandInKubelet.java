package dev.kubesim.http.differential;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Plays the kubelet of both clusters. A Pod starts at once, and runs until a move ends it or it is deleted. */
final class StandInKubelet {
  private static final int SIGTERM = 143;

  private StandInKubelet() {}

  /** What a Pod that has just changed needs next. It conflicts if the Pod has changed again. */
  static Optional<ApiRequest> next(JsonObject pod, Instant now) {
    if (!pod.text("kind").equals("Pod") || pod.object("spec").text("nodeName").isEmpty()) {
      return Optional.empty();
    }
    JsonObject metadata = pod.object("metadata");
    if (hasEnded(pod)) {
      JsonObject options =
          JsonObject.EMPTY.with("gracePeriodSeconds", 0).withPath(Json.of(Metadata.uid(pod)), "preconditions", "uid");
      return metadata.integer("deletionGracePeriodSeconds", 0) > 0
          ? Optional.of(ApiRequest.delete(Site.path(pod), options))
          : Optional.empty();
    }
    if (Metadata.isBeingDeleted(pod)) {
      return Optional.of(end(pod, SIGTERM, now));
    }
    return pod.object("status").text("phase").equals("Pending")
        ? Optional.of(run(pod, !container(pod).text("image").endsWith(":unready"), now))
        : Optional.empty();
  }

  static boolean hasEnded(JsonObject pod) {
    return List.of("Succeeded", "Failed").contains(pod.object("status").text("phase"));
  }

  static ApiRequest run(JsonObject pod, boolean ready, Instant now) {
    return report(pod, "Running", ready, JsonObject.EMPTY.withPath(stamp(now), "running", "startedAt"), now);
  }

  static ApiRequest end(JsonObject pod, int exitCode, Instant now) {
    JsonObject exit = JsonObject.EMPTY.with("exitCode", exitCode).with("finishedAt", stamp(now));
    return report(pod, exitCode == 0 ? "Succeeded" : "Failed", false, JsonObject.EMPTY.with("terminated", exit), now);
  }

  private static ApiRequest report(JsonObject pod, String phase, boolean ready, JsonObject state, Instant now) {
    JsonObject condition = JsonObject.EMPTY.with("type", "Ready").with("status", ready ? "True" : "False")
        .with("lastTransitionTime", stamp(now));
    JsonObject container = JsonObject.EMPTY.with("name", container(pod).text("name"))
        .with("image", container(pod).text("image")).with("ready", ready).with("state", state);
    JsonObject status = JsonObject.EMPTY.with("phase", phase).with("conditions", JsonArray.of(condition))
        .with("containerStatuses", JsonArray.of(container));
    return ApiRequest.patch(Site.path(pod) + "/status", ApiRequest.MERGE_PATCH, JsonObject.EMPTY.with("status", status)
        .withPath(Json.of(pod.object("metadata").text("resourceVersion")), "metadata", "resourceVersion"));
  }

  private static JsonObject container(JsonObject pod) {
    return pod.object("spec").array("containers").objects().get(0);
  }

  private static Json stamp(Instant now) {
    return Json.of(now.truncatedTo(ChronoUnit.SECONDS).toString());
  }
}
