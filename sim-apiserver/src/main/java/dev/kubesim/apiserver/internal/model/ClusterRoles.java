package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out the rules of a ClusterRole that gathers those of others. */
public final class ClusterRoles {
  private ClusterRoles() {}

  /** The role's own rules or, if it has an {@code aggregationRule}, those of the roles that it selects, by name. */
  public static List<JsonObject> rules(JsonObject role, Collection<JsonObject> all) {
    return rules(role, all, new HashSet<>(Set.of(Metadata.name(role))));
  }

  private static List<JsonObject> rules(JsonObject role, Collection<JsonObject> all, Set<String> visited) {
    if (!role.has("aggregationRule")) {
      return role.array("rules").objects();
    }
    Set<JsonObject> rules = new LinkedHashSet<>();
    for (JsonObject selector : role.object("aggregationRule").array("clusterRoleSelectors").objects()) {
      for (JsonObject other : all.stream().sorted(Comparator.comparing(Metadata::name)).toList()) {
        if (LabelSelector.of(selector).matches(Metadata.labels(other)) && visited.add(Metadata.name(other))) {
          rules.addAll(rules(other, all, visited));
        }
      }
    }
    return List.copyOf(rules);
  }
}
