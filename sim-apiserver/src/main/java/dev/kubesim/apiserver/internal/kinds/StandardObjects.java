package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.facts.Facts;
import dev.kubesim.apiserver.internal.model.ClusterRoles;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** The roles and priority classes that a real server makes for itself. All servers share one copy of each. */
public final class StandardObjects {
  private static final ResourceType ROLE =
      new ResourceType("rbac.authorization.k8s.io", "v1", "ClusterRole", "clusterroles", false);
  private static final ResourceType PRIORITY =
      new ResourceType("scheduling.k8s.io", "v1", "PriorityClass", "priorityclasses", false);
  private static final List<JsonObject> ROLES = roles();
  private static final List<JsonObject> PRIORITIES = List.of(
      priority("system-cluster-critical", 2_000_000_000L,
          "Used for system critical pods that must run in the cluster, but can be moved to another node if necessary."),
      priority("system-node-critical", 2_000_001_000L,
          "Used for system critical pods that must not be moved from their current node."));

  private StandardObjects() {}

  public static void seed(ObjectStore store) {
    ROLES.forEach(role -> store.seed(ROLE, role));
    PRIORITIES.forEach(priority -> store.seed(PRIORITY, priority));
  }

  private static JsonObject named(ResourceType type, String name) {
    return JsonObject.EMPTY.with("kind", type.kind()).with("apiVersion", type.apiVersion()).with("metadata",
        JsonObject.EMPTY.with("name", name)
            .with("uid", UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8)).toString())
            .with("resourceVersion", "1").with("creationTimestamp", "2025-01-01T00:00:00Z"));
  }

  private static JsonObject priority(String name, long value, String description) {
    return named(PRIORITY, name).withPath(Json.of(1), "metadata", "generation").with("value", value)
        .with("description", description).with("preemptionPolicy", "PreemptLowerPriority");
  }

  private static List<JsonObject> roles() {
    Facts facts = new Facts("roles.txt");
    List<JsonObject> roles = new ArrayList<>();
    for (String name : facts.names()) {
      JsonObject role = facts.get(name);
      roles.add(JsonObject.builder().putAll(named(ROLE, name)).putAll(role.without("labels")).build()
          .withPath(role.object("labels"), "metadata", "labels")
          .withPath(Json.of("true"), "metadata", "annotations", "rbac.authorization.kubernetes.io/autoupdate"));
    }
    return roles.stream().map(role -> role.with("rules", JsonArray.copyOf(ClusterRoles.rules(role, roles)))).toList();
  }
}
