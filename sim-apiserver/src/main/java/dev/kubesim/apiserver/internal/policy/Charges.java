package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** What one object costs against a ResourceQuota. A resource is named as in {@code deployments.apps}. */
public final class Charges {
  private static final String COUNT = "count/";
  private static final String OF_CLASS = ".storageclass.storage.k8s.io/";
  private static final String CLAIMS = "persistentvolumeclaims";
  private static final List<String> COUNTED_BY_NAME =
      List.of("configmaps", CLAIMS, "replicationcontrollers", "resourcequotas", "secrets", "services");
  private static final Json ONE = Json.of("1");

  private Charges() {}

  /** Kubernetes never counts Events, and reports no use of an entry for them. */
  public static boolean isExempt(String resource) {
    return resource.equals("events") || resource.equals("events.events.k8s.io");
  }

  /** The resource whose objects use up one entry of a quota. */
  public static String resourceOf(String entry) {
    if (entry.startsWith(COUNT)) {
      return entry.substring(COUNT.length());
    }
    if (entry.equals("requests.storage") || entry.contains(OF_CLASS)) {
      return CLAIMS;
    }
    if (entry.startsWith("services.")) {
      return "services";
    }
    return COUNTED_BY_NAME.contains(entry) ? entry : "pods";
  }

  /** The cost by entry of {@code hard}, which is empty for an object outside the quota's scopes. */
  public static JsonObject of(String resource, JsonObject object, JsonObject quota, JsonObject hard) {
    return !isExempt(resource) && Scopes.cover(quota, resource, object)
        ? of(resource, object).map((entry, amount) -> hard.has(entry) ? amount : null)
        : JsonObject.EMPTY;
  }

  private static JsonObject of(String resource, JsonObject object) {
    JsonObject cost = JsonObject.EMPTY.with(COUNT + resource, ONE)
        .withOptional(resource, COUNTED_BY_NAME.contains(resource) ? ONE : null);
    return PodAmounts.plus(cost, switch (resource) {
      case "pods" -> pod(object);
      case "services" -> service(object.object("spec"));
      case CLAIMS -> claim(object.object("spec"));
      default -> JsonObject.EMPTY;
    });
  }

  private static JsonObject pod(JsonObject pod) {
    if (List.of("Succeeded", "Failed").contains(pod.object("status").text("phase"))) {
      return JsonObject.EMPTY;
    }
    JsonObject.Builder cost = JsonObject.builder().put("pods", ONE);
    PodAmounts.total(pod.object("spec"), "requests").fields()
        .forEach((name, amount) -> cost.put(name, amount).put("requests." + name, amount));
    PodAmounts.total(pod.object("spec"), "limits").fields()
        .forEach((name, amount) -> cost.put("limits." + name, amount));
    return cost.build();
  }

  private static JsonObject service(JsonObject spec) {
    long nodePorts = spec.array("ports").objects().stream().filter(port -> port.has("nodePort")).count();
    return JsonObject.EMPTY.with("services.nodeports", Long.toString(nodePorts)).with("services.loadbalancers",
        spec.text("type").equals("LoadBalancer") ? "1" : "0");
  }

  private static JsonObject claim(JsonObject spec) {
    Json size = spec.at("resources", "requests", "storage");
    String prefix = spec.text("storageClassName") + OF_CLASS;
    return JsonObject.EMPTY.withOptional("requests.storage", size).withOptional(prefix + "requests.storage", size)
        .with(prefix + CLAIMS, ONE);
  }
}
