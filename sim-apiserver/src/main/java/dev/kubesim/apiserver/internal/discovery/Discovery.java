package dev.kubesim.apiserver.internal.discovery;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Body;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.registry.VersionOrder;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.Uri;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says what the server serves. */
public final class Discovery {
  private static final JsonObject SERVER_VERSION = Json.parseObject("""
      {"major": "1", "minor": "34", "emulationMajor": "1", "emulationMinor": "34", "minCompatibilityMajor": "1",
       "minCompatibilityMinor": "33", "gitVersion": "v1.34.3", "gitCommit": "", "gitTreeState": "clean",
       "buildDate": "2025-12-11T00:00:00Z", "goVersion": "", "compiler": "javac", "platform": "linux/amd64"}""");

  private Discovery() {}

  public static ApiResponse answer(ApiRequest request, Uri uri, Registry registry) {
    List<String> path = uri.segments();
    if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
      throw ApiFailure.methodNotAllowed();
    }
    if (path.size() == 1 && path.get(0).matches("apis?")
        && AggregatedDiscovery.isWanted(request.headers().getOrDefault("accept", ""))) {
      return AggregatedDiscovery.answer(path.get(0).equals("api") ? Map.of("", List.of("v1")) : groups(registry),
          registry);
    }
    return switch (path.isEmpty() ? "" : path.get(0)) {
      case "version" -> ApiResponse.of(200, SERVER_VERSION);
      case "healthz", "livez", "readyz" -> new ApiResponse(200, "text/plain; charset=utf-8", List.of(),
          new Body.Bytes("ok".getBytes(StandardCharsets.UTF_8)));
      case "api" -> ApiResponse.of(200, path.size() == 1 ? coreVersions() : resources(path.get(1), registry));
      case "apis" -> ApiResponse.of(200, apis(path, registry));
      case "openapi" -> OpenApi.answer(request, path, registry);
      case "metrics", "logs", "debug", "openid", ".well-known" -> throw ApiFailure.notModelled(uri.path());
      default -> throw ApiFailure.noSuchPath();
    };
  }

  private static JsonObject coreVersions() {
    return JsonObject.EMPTY.with("kind", "APIVersions").with("versions", JsonArray.ofTexts(List.of("v1")))
        .with("serverAddressByClientCIDRs", JsonArray.EMPTY);
  }

  private static JsonObject apis(List<String> path, Registry registry) {
    if (path.size() > 2) {
      return resources(path.get(1) + "/" + path.get(2), registry);
    }
    Map<String, List<String>> versions = groups(registry);
    if (path.size() == 1) {
      return typed("APIGroupList").put("groups",
          JsonArray.copyOf(versions.entrySet().stream().map(each -> group(each.getKey(), each.getValue())).toList()))
          .build();
    }
    List<String> served = versions.get(path.get(1));
    if (served == null) {
      throw ApiFailure.noSuchPath();
    }
    return typed("APIGroup").putAll(group(path.get(1), served)).build();
  }

  /** The versions of each named group, the preferred one first. */
  private static Map<String, List<String>> groups(Registry registry) {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (Resource resource : registry.served()) {
      groups.computeIfAbsent(resource.type().group(), group -> new ArrayList<>()).add(resource.type().version());
    }
    groups.remove("");
    groups.replaceAll((group, versions) -> versions.stream().distinct().sorted(VersionOrder.PREFERRED_FIRST).toList());
    return groups;
  }

  private static JsonObject group(String name, List<String> versions) {
    List<JsonObject> ranked = versions.stream()
        .map(version -> JsonObject.EMPTY.with("groupVersion", name + "/" + version).with("version", version)).toList();
    return JsonObject.EMPTY.with("name", name).with("versions", JsonArray.copyOf(ranked)).with("preferredVersion",
        ranked.get(0));
  }

  private static JsonObject resources(String groupVersion, Registry registry) {
    List<Json> entries = new ArrayList<>();
    for (Resource resource : registry.served()) {
      if (resource.type().apiVersion().equals(groupVersion)) {
        entries.add(resource.discovery());
        entries.addAll(resource.subresources().values());
      }
    }
    if (entries.isEmpty()) {
      throw ApiFailure.noSuchPath();
    }
    JsonObject list =
        typed("APIResourceList").put("groupVersion", groupVersion).put("resources", new JsonArray(entries)).build();
    return groupVersion.equals("v1") ? list.without("apiVersion") : list;
  }

  private static JsonObject.Builder typed(String kind) {
    return JsonObject.builder().put("kind", kind).put("apiVersion", "v1");
  }
}
