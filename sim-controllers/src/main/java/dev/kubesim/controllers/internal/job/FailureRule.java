package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import java.util.List;
import java.util.Optional;

/**
 * The first rule of a Job's {@code podFailurePolicy} that a failed Pod matches.
 *
 * @param action {@code Count} if none does
 */
record FailureRule(String action, String message) {
  static FailureRule of(JsonObject job, JsonObject pod) {
    List<JsonObject> rules = job.object("spec").object("podFailurePolicy").array("rules").objects();
    for (int i = 0; i < rules.size(); i++) {
      JsonObject rule = rules.get(i);
      Optional<String> match = exitCode(rule.object("onExitCodes"), pod).or(() -> condition(rule, pod));
      if (match.isPresent()) {
        return new FailureRule(rule.text("action"),
            match.get() + " matching " + rule.text("action") + " rule at index " + i);
      }
    }
    return new FailureRule("Count", "");
  }

  boolean counts() {
    return !action.equals("Ignore");
  }

  private static Optional<String> exitCode(JsonObject requirement, JsonObject pod) {
    for (JsonObject container : requirement.isEmpty() ? List.<JsonObject>of() : Jobs.containerStatuses(pod)) {
      long code = container.object("state").object("terminated").integer("exitCode", 0);
      String name = container.text("name");
      if (code != 0 && (!requirement.has("containerName") || requirement.text("containerName").equals(name))
          && requirement.array("values").items().contains(Json.of(code)) == requirement.text("operator").equals("In")) {
        return Optional.of("Container " + name + " for pod " + ObjectKey.of(pod) + " failed with exit code " + code);
      }
    }
    return Optional.empty();
  }

  private static Optional<String> condition(JsonObject rule, JsonObject pod) {
    return rule.array("onPodConditions").objects().stream()
        .filter(it -> Conditions.find(pod.object("status"), it.text("type")).text("status")
            .equals(it.has("status") ? it.text("status") : "True"))
        .findFirst().map(it -> "Pod " + ObjectKey.of(pod) + " has condition " + it.text("type"));
  }
}
