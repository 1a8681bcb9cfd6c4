package dev.kubesim.apiserver.internal.shared;

import dev.kubesim.apiserver.internal.policy.Charges;
import dev.kubesim.apiserver.internal.policy.PodAmounts;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;

/** Counts against a ResourceQuota as admission does. A resource is named as in {@code deployments.apps}. */
public final class QuotaUsage {
  private QuotaUsage() {}

  /** The resources that the quota's spec is about. */
  public static List<String> resources(JsonObject quota) {
    return quota.object("spec").object("hard").names().stream().map(Charges::resourceOf)
        .filter(resource -> !Charges.isExempt(resource)).distinct().toList();
  }

  /** The quota's {@code status.used}, given the objects in its Namespace of each resource that is served. */
  public static JsonObject used(JsonObject quota, Map<String, List<JsonObject>> byResource) {
    JsonObject hard = quota.object("spec").object("hard");
    JsonObject used =
        hard.map((entry, amount) -> byResource.containsKey(Charges.resourceOf(entry)) ? Json.of("0") : null);
    for (Map.Entry<String, List<JsonObject>> objects : byResource.entrySet()) {
      for (JsonObject object : objects.getValue()) {
        used = PodAmounts.plus(used, Charges.of(objects.getKey(), object, quota, hard));
      }
    }
    return used;
  }
}
