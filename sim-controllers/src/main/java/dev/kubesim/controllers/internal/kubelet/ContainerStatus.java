package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.util.HexFormat;

/** Reads and builds one entry of a Pod's container statuses. */
final class ContainerStatus {
  private ContainerStatus() {}

  static boolean isRunning(JsonObject status) {
    return status.object("state").has("running");
  }

  static boolean isTerminated(JsonObject status) {
    return status.object("state").has("terminated");
  }

  static boolean succeeded(JsonObject status) {
    return status.object("state").object("terminated").integer("exitCode", -1) == 0;
  }

  static boolean hasRun(JsonObject status) {
    return isRunning(status) || isTerminated(status) || !status.object("lastState").isEmpty();
  }

  static String waitingReason(JsonObject status) {
    return status.object("state").object("waiting").text("reason");
  }

  static long restarts(JsonObject status) {
    return status.integer("restartCount", 0);
  }

  static JsonObject blank(JsonObject container) {
    return JsonObject.builder().put("name", container.text("name")).put("state", JsonObject.EMPTY)
        .put("lastState", JsonObject.EMPTY).put("ready", Json.of(false)).put("restartCount", Json.of(0))
        .put("image", container.text("image")).put("imageID", "").put("started", Json.of(false)).build();
  }

  static JsonObject waiting(JsonObject status, String reason, String message) {
    return in(status, "waiting", JsonObject.builder().put("reason", reason).putUnlessEmpty("message", message).build());
  }

  static JsonObject running(JsonObject status, String podUid, String now) {
    long restarts = restarts(status) + (hasRun(status) ? 1 : 0);
    return in(status, "running", JsonObject.EMPTY.with("startedAt", now)).with("started", true)
        .with("restartCount", restarts).with("imageID", "sha256:" + digest(status.text("image")))
        .with("containerID", "containerd://" + digest(podUid + status.text("name") + "/" + restarts));
  }

  static JsonObject terminated(JsonObject status, int exitCode, String now) {
    return in(status, "terminated", status.object("state").object("running").with("exitCode", exitCode)
        .with("reason", exitCode == 0 ? "Completed" : "Error").with("finishedAt", now));
  }

  /** It has exited, and will be started again. */
  static JsonObject retired(JsonObject status, int exitCode, String now) {
    return status.with("lastState", terminated(status, exitCode, now).object("state"));
  }

  private static JsonObject in(JsonObject status, String state, JsonObject details) {
    return status.with("state", JsonObject.EMPTY.with(state, details)).with("ready", false).with("started", false);
  }

  /** 64 hexadecimal digits that depend only on {@code text}. */
  private static String digest(String text) {
    Choices bits = Choices.of(0).stream(text);
    StringBuilder digits = new StringBuilder();
    while (digits.length() < 64) {
      digits.append(HexFormat.of().toHexDigits(bits.nextLong()));
    }
    return digits.toString();
  }
}
