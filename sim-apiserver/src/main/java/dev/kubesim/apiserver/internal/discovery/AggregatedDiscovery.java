package dev.kubesim.apiserver.internal.discovery;

import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every group with its resources in one answer, which spares a client a request for each. */
final class AggregatedDiscovery {
  private static final String MEDIA_TYPE = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList";

  private AggregatedDiscovery() {}

  static boolean isWanted(String accept) {
    return Stream.of(accept.replace(" ", "").split(",", -1)).map(choice -> List.of(choice.split(";", -1)))
        .filter(parts -> parts.get(0).equals("application/json")).findFirst()
        .filter(parts -> parts.containsAll(List.of(MEDIA_TYPE.split(";", -1)))).isPresent();
  }

  /** Takes each group's versions, the preferred one first. */
  static ApiResponse answer(Map<String, List<String>> groups, Registry registry) {
    List<Json> items = new ArrayList<>();
    groups.forEach((group, versions) -> items
        .add(JsonObject.EMPTY.with("metadata", JsonObject.builder().putUnlessEmpty("name", group).build())
            .with("versions",
                JsonArray.copyOf(versions.stream().map(version -> version(group, version, registry)).toList()))));
    return new ApiResponse(200, MEDIA_TYPE, List.of(),
        new Body.Tree(JsonObject.EMPTY.with("kind", "APIGroupDiscoveryList")
            .with("apiVersion", "apidiscovery.k8s.io/v2").with("metadata", JsonObject.EMPTY)
            .with("items", new JsonArray(items))));
  }

  private static JsonObject version(String group, String version, Registry registry) {
    List<JsonObject> resources = registry.served().stream()
        .filter(each -> each.type().group().equals(group) && each.type().version().equals(version))
        .map(AggregatedDiscovery::resource).toList();
    return JsonObject.EMPTY.with("version", version).with("resources", JsonArray.copyOf(resources)).with("freshness",
        "Current");
  }

  private static JsonObject resource(Resource resource) {
    JsonObject entry = resource.discovery();
    List<Json> subresources = new ArrayList<>();
    resource.subresources()
        .forEach((name, about) -> subresources.add(endpoint(about, resource).with("subresource", name)));
    return endpoint(entry, resource).with("resource", entry.text("name"))
        .with("scope", entry.flag("namespaced") ? "Namespaced" : "Cluster")
        .with("singularResource", entry.text("singularName")).withOptional("shortNames", entry.get("shortNames"))
        .withOptional("categories", entry.get("categories"))
        .withOptional("subresources", subresources.isEmpty() ? null : new JsonArray(subresources));
  }

  /** A built-in kind leaves out its own group and version. A custom one spells them out. */
  private static JsonObject endpoint(JsonObject entry, Resource resource) {
    boolean spelt = resource.isCustom() && !entry.has("group");
    JsonObject kind = JsonObject.EMPTY.with("group", spelt ? resource.type().group() : entry.text("group"))
        .with("version", spelt ? resource.type().version() : entry.text("version")).with("kind", entry.text("kind"));
    return JsonObject.EMPTY.with("responseKind", kind).with("verbs", entry.array("verbs"));
  }
}
