package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;

/** The RuntimeClass admission plugin: a new Pod gets the overhead of its class, and is kept to that class's nodes. */
final class RuntimeClasses {
  private RuntimeClasses() {}

  static JsonObject admit(JsonObject spec, String podName, WriteContext context) {
    String name = spec.text("runtimeClassName");
    JsonObject runtime =
        name.isEmpty()
            ? JsonObject.EMPTY
            : context.stored("node.k8s.io", "runtimeclasses", new ObjectKey("", name));
    if (runtime == null) {
      throw refusal(podName, "pod rejected: RuntimeClass " + Json.of(name) + " not found");
    }
    Json overhead = runtime.at("overhead", "podFixed");
    JsonObject given = spec.object("overhead");
    if (overhead == null ? spec.has("overhead") : !given.isEmpty() && !given.equals(overhead)) {
      throw refusal(podName, overhead == null
          ? "pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead"
          : "pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead");
    }
    JsonObject placed = spec.withOptional("overhead", overhead);
    JsonObject selector = runtime.object("scheduling").object("nodeSelector");
    for (String key : selector.names()) {
      JsonObject own = spec.object("nodeSelector");
      if (own.has(key) && !own.text(key).equals(selector.text(key))) {
        throw refusal(podName, "conflict: runtimeClass.scheduling.nodeSelector[" + key + "] = " + selector.text(key)
            + "; pod.spec.nodeSelector[" + key + "] = " + own.text(key));
      }
      placed = placed.withPath(Json.of(selector.text(key)), "nodeSelector", key);
    }
    for (Json toleration : runtime.object("scheduling").array("tolerations").items()) {
      JsonArray tolerations = placed.array("tolerations");
      placed =
          tolerations.items().contains(toleration) ? placed : placed.with("tolerations", tolerations.plus(toleration));
    }
    return placed;
  }

  private static ApiFailure refusal(String podName, String why) {
    return ApiFailure.forbidden("", "pods", podName, why);
  }
}
