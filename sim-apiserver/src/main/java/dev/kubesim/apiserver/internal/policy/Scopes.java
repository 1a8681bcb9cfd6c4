package dev.kubesim.apiserver.internal.policy;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;

/** Which objects a ResourceQuota is about. One with scopes is about some Pods only. */
final class Scopes {
  static final List<String> UNMODELLED = List.of("CrossNamespacePodAffinity", "VolumeAttributesClass");
  static final List<String> MODELLED =
      List.of("Terminating", "NotTerminating", "BestEffort", "NotBestEffort", "PriorityClass");

  private Scopes() {}

  /** Each scope, as an expression of a scope selector. */
  static List<JsonObject> of(JsonObject quota) {
    JsonObject spec = quota.object("spec");
    return Stream.concat(spec.array("scopes").texts().stream().map(it -> JsonObject.EMPTY.with("scopeName", it)),
        spec.object("scopeSelector").array("matchExpressions").objects().stream()).toList();
  }

  static boolean cover(JsonObject quota, String resource, JsonObject object) {
    return of(quota).stream().allMatch(scope -> resource.equals("pods") && covers(scope, object));
  }

  private static boolean covers(JsonObject scope, JsonObject pod) {
    String name = scope.text("scopeName");
    if (name.endsWith("Terminating")) {
      return pod.object("spec").has("activeDeadlineSeconds") != name.startsWith("Not");
    }
    if (name.endsWith("BestEffort")) {
      return pod.object("status").text("qosClass").equals("BestEffort") != name.startsWith("Not");
    }
    String priority = pod.object("spec").text("priorityClassName");
    return switch (scope.text("operator")) {
      case "In" -> scope.array("values").texts().contains(priority);
      case "NotIn" -> !scope.array("values").texts().contains(priority);
      case "DoesNotExist" -> priority.isEmpty();
      default -> !priority.isEmpty();
    };
  }
}
