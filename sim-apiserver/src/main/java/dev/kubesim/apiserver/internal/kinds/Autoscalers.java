package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.rules.AutoscalerRules;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Version 1 of the autoscaler knows only a target for CPU. It carries the rest of version 2 in an annotation. */
final class Autoscalers extends PlainStrategy {
  private static final String CARRIED = "autoscaling.kubesim.dev/v2-fields";
  private static final String TARGET = "targetCPUUtilizationPercentage";
  private static final String CURRENT = "currentCPUUtilizationPercentage";
  private static final JsonObject SCALE_UP = Json.parseObject("""
      {"stabilizationWindowSeconds": 0, "selectPolicy": "Max", "policies": [
        {"type": "Pods", "value": 4, "periodSeconds": 15}, {"type": "Percent", "value": 100, "periodSeconds": 15}]}""");
  private static final JsonObject SCALE_DOWN = Json.parseObject("""
      {"selectPolicy": "Max", "policies": [{"type": "Percent", "value": 100, "periodSeconds": 15}]}""");

  private final boolean first;

  Autoscalers(boolean first) {
    super(AutoscalerRules::autoscaler);
    this.first = first;
  }

  static JsonObject defaults(JsonObject given) {
    JsonObject spec = Defaults.fill(given, "metrics", JsonArray.of(cpu("target", 80)));
    return spec.get("behavior") instanceof JsonObject behavior
        ? spec.with("behavior", behavior.with("scaleUp", rules(behavior.object("scaleUp"), SCALE_UP))
            .with("scaleDown", rules(behavior.object("scaleDown"), SCALE_DOWN)))
        : spec;
  }

  /** An empty policy is kept, to be refused. */
  private static JsonObject rules(JsonObject given, JsonObject defaults) {
    return Defaults.fill(given, given.has("selectPolicy") ? defaults.without("selectPolicy") : defaults);
  }

  private static JsonObject cpu(String role, long percent) {
    JsonObject value = JsonObject.builder().putUnlessEmpty("type", role.equals("target") ? "Utilization" : "")
        .put("averageUtilization", Json.of(percent)).build();
    return JsonObject.EMPTY.with("type", "Resource").with("resource",
        JsonObject.EMPTY.with("name", "cpu").with(role, value));
  }

  private static @Nullable Json cpuPercent(JsonArray metrics, String role) {
    return metrics.objects().stream().map(metric -> metric.object("resource"))
        .filter(resource -> resource.text("name").equals("cpu")).findFirst()
        .map(resource -> resource.at(role, "averageUtilization")).orElse(null);
  }

  @Override
  public JsonObject convertFrom(JsonObject other) {
    return first ? toFirst(other) : toSecond(other);
  }

  private static JsonObject toFirst(JsonObject second) {
    JsonObject spec = second.object("spec");
    JsonObject status = second.object("status");
    Json target = cpuPercent(spec.array("metrics"), "target");
    boolean onlyCpu = target != null && spec.array("metrics").size() == 1;
    JsonObject carried = JsonObject.EMPTY.withOptional("metrics", onlyCpu ? null : spec.get("metrics"))
        .withOptional("behavior", spec.get("behavior"));
    JsonObject converted = second.with("spec", spec.withOptional(TARGET, target)).with("status",
        status.withOptional(CURRENT, cpuPercent(status.array("currentMetrics"), "current")));
    return carried.isEmpty()
        ? converted
        : converted.withPath(Json.of(carried.toString()), "metadata", "annotations", CARRIED);
  }

  private static JsonObject toSecond(JsonObject first) {
    JsonObject annotations = first.object("metadata").object("annotations");
    JsonObject spec = first.object("spec");
    try {
      spec = annotations.has(CARRIED) ? Defaults.fill(spec, Json.parseObject(annotations.text(CARRIED))) : spec;
    } catch (MalformedJsonException e) {
      throw ApiFailure.badRequest("the annotation " + CARRIED + " is not JSON: " + e.getMessage());
    }
    if (spec.has(TARGET) && !Objects.equals(spec.get(TARGET), cpuPercent(spec.array("metrics"), "target"))) {
      List<JsonObject> metrics = spec.array("metrics").objects();
      metrics.removeIf(metric -> metric.object("resource").text("name").equals("cpu"));
      spec = spec.with("metrics", JsonArray.copyOf(metrics).plus(cpu("target", spec.integer(TARGET, 0))));
    }
    JsonObject status = first.object("status");
    return first.withPath(annotations.without(CARRIED), "metadata", "annotations").with("spec", spec).with("status",
        status.has(CURRENT)
            ? status.with("currentMetrics", JsonArray.of(cpu("current", status.integer(CURRENT, 0))))
            : status);
  }
}
