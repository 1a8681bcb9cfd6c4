package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;

/** The defaults of workloads that depend on other fields. */
final class WorkloadDefaults {
  private static final String ROLLING = "RollingUpdate";
  private static final JsonObject RETAIN = JsonObject.EMPTY.with("whenDeleted", "Retain").with("whenScaled", "Retain");

  private WorkloadDefaults() {}

  static JsonObject replicationController(JsonObject controller) {
    Json labels = controller.at("spec", "template", "metadata", "labels");
    return labels == null
        ? controller
        : withTemplateLabels(controller).with("spec", Defaults.fill(controller.object("spec"), "selector", labels));
  }

  private static JsonObject withTemplateLabels(JsonObject workload) {
    Json labels = workload.at("spec", "template", "metadata", "labels");
    return labels == null
        ? workload
        : workload.with("metadata", Defaults.fill(workload.object("metadata"), "labels", labels));
  }

  static JsonObject deploymentStrategy(JsonObject strategy) {
    return rolling(strategy, Json.of("25%"), Json.of("25%"));
  }

  static JsonObject daemonSetStrategy(JsonObject strategy) {
    return rolling(strategy, Json.of(1), Json.of(0));
  }

  private static JsonObject rolling(JsonObject given, Json unavailable, Json surge) {
    JsonObject strategy = Defaults.fill(given, "type", ROLLING);
    JsonObject limits = Defaults.fill(strategy.object("rollingUpdate"), "maxUnavailable", unavailable);
    return strategy.text("type").equals(ROLLING)
        ? strategy.with("rollingUpdate", Defaults.fill(limits, "maxSurge", surge))
        : strategy;
  }

  /** Naming the type, even as the default, leaves {@code rollingUpdate} out. */
  static JsonObject statefulSetStrategy(JsonObject given) {
    JsonObject strategy =
        given.has("type") ? given : Defaults.fill(given.with("type", ROLLING), "rollingUpdate", JsonObject.EMPTY);
    return strategy.text("type").equals(ROLLING) && strategy.get("rollingUpdate") instanceof JsonObject rolling
        ? strategy.with("rollingUpdate", Defaults.fill(rolling, "partition", Json.of(0)))
        : strategy;
  }

  static JsonObject statefulSetSpec(JsonObject spec) {
    String policy = "persistentVolumeClaimRetentionPolicy";
    JsonArray claims = spec.array("volumeClaimTemplates")
        .mapObjects(claim -> claim.with("apiVersion", "v1").with("kind", "PersistentVolumeClaim"));
    return spec.with(policy, Defaults.fill(spec.object(policy), RETAIN)).withOptional("volumeClaimTemplates",
        claims.isEmpty() ? null : claims);
  }

  /** Not applied to the template in a CronJob. */
  static JsonObject job(JsonObject job) {
    JsonObject spec = job.object("spec");
    if (!spec.has("parallelism")) {
      spec = Defaults.fill(spec, "completions", Json.of(1)).with("parallelism", 1);
    }
    spec = Defaults.fill(spec, "backoffLimit", Json.of(spec.has("backoffLimitPerIndex") ? Integer.MAX_VALUE : 6));
    spec = Defaults.fill(spec, "completionMode", "NonIndexed");
    spec = Defaults.fill(spec, "suspend", Json.of(false));
    spec = Defaults.fill(spec, "manualSelector", Json.of(false));
    spec = Defaults.fillPointer(spec, "podReplacementPolicy",
        spec.has("podFailurePolicy") ? "Failed" : "TerminatingOrFailed");
    return withTemplateLabels(job.with("spec", spec));
  }
}
