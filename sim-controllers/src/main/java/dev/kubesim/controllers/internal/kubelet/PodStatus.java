package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** What a kubelet reports about a Pod. Given a Pod that already says so, each method gives its status unchanged. */
final class PodStatus {
  private static final int KILLED_BY_SIGTERM = 143;
  private static final String CONTAINERS = "containerStatuses";
  private static final String INIT_CONTAINERS = "initContainerStatuses";

  private PodStatus() {}

  /** Init containers have completed, and all others are running and ready. */
  static JsonObject running(JsonObject pod, String podIp, String now) {
    JsonObject spec = pod.object("spec");
    JsonObject status = pod.object("status").with("phase", "Running");
    if (!status.has("startTime")) {
      status = status.with("startTime", now);
    }
    status = withAddress(withAddress(status, "hostIP", Nodes.address(Pods.nodeName(pod))), "podIP", podIp);
    status = status.with(CONTAINERS, containers(pod, "containers", CONTAINERS, now));
    if (!spec.array("initContainers").isEmpty()) {
      status = status.with(INIT_CONTAINERS, containers(pod, "initContainers", INIT_CONTAINERS, now));
    }
    for (String type : List.of("PodScheduled", "PodReadyToStartContainers", "Initialized", "ContainersReady")) {
      status = Conditions.set(status, Conditions.of(type, true), now);
    }
    return observed(pod, Conditions.set(status, readiness(pod), now));
  }

  /** Every container that was running has been terminated. */
  static JsonObject stopped(JsonObject pod, String now) {
    JsonObject status = pod.object("status").with("phase", "Failed");
    for (String field : List.of(INIT_CONTAINERS, CONTAINERS)) {
      if (status.has(field)) {
        status = status.with(field,
            JsonArray.copyOf(status.array(field).objects().stream().map(it -> killed(it, now)).toList()));
      }
    }
    status = Conditions.set(status, Conditions.of("PodReadyToStartContainers", false), now);
    for (String type : List.of("ContainersReady", "Ready")) {
      status = Conditions.set(status, Conditions.of(type, false).with("reason", "PodFailed"), now);
    }
    return observed(pod, status);
  }

  /** The statuses of the containers that {@code after} shows and {@code before} does not, in starting order. */
  static List<JsonObject> containersOnlyIn(JsonObject after, JsonObject before) {
    List<String> known = containerStatuses(before).stream().map(it -> it.text("containerID")).toList();
    return containerStatuses(after).stream().filter(it -> !known.contains(it.text("containerID"))).toList();
  }

  static List<JsonObject> containerStatuses(JsonObject status) {
    List<JsonObject> all = new ArrayList<>(status.array(INIT_CONTAINERS).objects());
    all.addAll(status.array(CONTAINERS).objects());
    return all;
  }

  static boolean isRunning(JsonObject containerStatus) {
    return containerStatus.object("state").has("running");
  }

  private static JsonObject readiness(JsonObject pod) {
    List<String> closed = new ArrayList<>();
    for (JsonObject gate : pod.object("spec").array("readinessGates").objects()) {
      String type = gate.text("conditionType");
      String state = Conditions.find(pod.object("status"), type).text("status");
      if (state.isEmpty()) {
        closed.add("corresponding condition of pod readiness gate \"" + type + "\" does not exist.");
      } else if (!state.equals("True")) {
        closed.add("the status of pod readiness gate \"" + type + "\" is not \"True\", but " + state);
      }
    }
    return closed.isEmpty()
        ? Conditions.of("Ready", true)
        : Conditions.of("Ready", false, "ReadinessGatesNotReady", String.join(", ", closed));
  }

  private static JsonArray containers(JsonObject pod, String specField, String statusField, String now) {
    List<JsonObject> statuses = new ArrayList<>();
    for (JsonObject container : pod.object("spec").array(specField).objects()) {
      JsonObject old = pod.object("status").array(statusField).objects().stream()
          .filter(status -> status.text("name").equals(container.text("name"))).findFirst().orElse(JsonObject.EMPTY);
      boolean runsOnce = statusField.equals(INIT_CONTAINERS) && !container.text("restartPolicy").equals("Always");
      if (runsOnce) {
        statuses.add(old.isEmpty() ? terminated(started(pod, container, 0, now), 0, now).with("ready", true) : old);
      } else if (old.isEmpty()) {
        statuses.add(started(pod, container, 0, now));
      } else if (old.text("image").equals(container.text("image"))) {
        statuses.add(old);
      } else {
        statuses.add(started(pod, container, old.integer("restartCount", 0) + 1, now).with("lastState",
            killed(old, now).object("state")));
      }
    }
    return JsonArray.copyOf(statuses);
  }

  private static JsonObject started(JsonObject pod, JsonObject container, long restarts, String now) {
    String image = container.text("image");
    return JsonObject.EMPTY.with("name", container.text("name"))
        .with("state", JsonObject.EMPTY.with("running", JsonObject.EMPTY.with("startedAt", now)))
        .with("lastState", JsonObject.EMPTY).with("ready", true).with("restartCount", restarts).with("image", image)
        .with("imageID", "sha256:" + digest(image))
        .with("containerID", "containerd://" + digest(Metadata.uid(pod) + container.text("name") + "/" + restarts))
        .with("started", true);
  }

  private static JsonObject killed(JsonObject container, String now) {
    return isRunning(container) ? terminated(container, KILLED_BY_SIGTERM, now) : container;
  }

  private static JsonObject terminated(JsonObject container, int exitCode, String now) {
    JsonObject end = container.object("state").object("running").with("exitCode", exitCode)
        .with("reason", exitCode == 0 ? "Completed" : "Error").with("finishedAt", now);
    return container.with("state", JsonObject.EMPTY.with("terminated", end)).with("ready", false).with("started",
        false);
  }

  private static JsonObject withAddress(JsonObject status, String field, String ip) {
    return status.with(field, ip).with(field + "s", JsonArray.of(JsonObject.EMPTY.with("ip", ip)));
  }

  private static JsonObject observed(JsonObject pod, JsonObject status) {
    return Metadata.generation(pod) == 0 ? status : status.with("observedGeneration", Metadata.generation(pod));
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
