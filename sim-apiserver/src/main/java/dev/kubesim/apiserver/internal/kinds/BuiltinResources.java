package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.facts.Facts;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.registry.ScalePaths;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Every resource in the default discovery of Kubernetes 1.34. */
public final class BuiltinResources {
  public static final Registry REGISTRY = load();
  public static final Resource NAMESPACES = get("", "namespaces");
  public static final Resource PODS = get("", "pods");
  public static final Resource BUDGETS = get("policy", "poddisruptionbudgets");
  public static final Resource DEFINITIONS = get("apiextensions.k8s.io", "customresourcedefinitions");

  private BuiltinResources() {}

  private static Resource get(String group, String plural) {
    return Objects.requireNonNull(REGISTRY.find(group, "v1", plural));
  }

  private static Registry load() {
    Facts facts = new Facts("resources.txt");
    ScalePaths scale =
        new ScalePaths(List.of("spec", "replicas"), List.of("status", "replicas"), List.of("spec", "selector"));
    Map<String, ResourceType> firstOfName = new HashMap<>();
    List<Resource> resources = new ArrayList<>();
    for (String path : facts.names()) {
      JsonObject entry = facts.get(path);
      String plural = entry.text("name");
      if (plural.contains("/")) {
        continue;
      }
      Map<String, JsonObject> subresources = new TreeMap<>();
      String prefix = path + "/";
      for (String other : facts.names()) {
        if (other.startsWith(prefix)) {
          subresources.put(other.substring(prefix.length()), facts.get(other).without("schema"));
        }
      }
      String[] parts = path.split("/", -1);
      ResourceType type = new ResourceType(parts.length == 3 ? parts[0] : "", parts[parts.length - 2],
          entry.text("kind"), plural, entry.flag("namespaced"));
      // Events and autoscalers are served twice. Discovery lists first the version that holds everything.
      firstOfName.putIfAbsent(plural, type);
      resources.add(new Resource(type, firstOfName.getOrDefault(plural, type), type.kind() + "List",
          entry.without("schema"), subresources, new BuiltinCodec(type.apiVersion(), type.kind(), entry.text("schema")),
          Strategies.of(type), subresources.containsKey("scale") ? scale : null, JsonObject.EMPTY));
    }
    Registry registry = new Registry(null);
    registry.define("built-in", resources);
    return registry;
  }
}
