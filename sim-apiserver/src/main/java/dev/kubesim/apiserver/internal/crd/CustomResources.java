package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.registry.ScalePaths;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.SimulatorBug;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Turns the spec of a valid CRD into one resource for each of its versions. */
public final class CustomResources {
  private static final Memo<JsonObject, List<Resource>> COMPILED = new Memo<>(32, CustomResources::compile);
  private static final JsonArray VERBS =
      JsonArray.ofTexts(List.of("delete", "deletecollection", "get", "list", "patch", "create", "update", "watch"));
  private static final JsonArray SUBRESOURCE_VERBS = JsonArray.ofTexts(List.of("get", "patch", "update"));

  private CustomResources() {}

  public static List<Resource> of(JsonObject spec) {
    return COMPILED.get(spec);
  }

  private static List<Resource> compile(JsonObject spec) {
    List<JsonObject> versions = spec.array("versions").objects();
    JsonObject stored = versions.stream().filter(version -> version.flag("storage")).findFirst().orElseThrow();
    return versions.stream().map(version -> resource(spec, version, type(spec, stored))).toList();
  }

  private static ResourceType type(JsonObject spec, JsonObject version) {
    JsonObject names = spec.object("names");
    return new ResourceType(spec.text("group"), version.text("name"), names.text("kind"), names.text("plural"),
        spec.text("scope").equals("Namespaced"));
  }

  private static Resource resource(JsonObject spec, JsonObject version, ResourceType storage) {
    ResourceType type = type(spec, version);
    JsonObject names = spec.object("names");
    JsonObject entry = JsonObject.EMPTY.with("name", type.plural()).with("singularName", "")
        .with("namespaced", type.namespaced()).with("kind", type.kind()).with("verbs", SUBRESOURCE_VERBS);
    Map<String, JsonObject> subresources = new LinkedHashMap<>();
    if (version.object("subresources").has("status")) {
      subresources.put("status", entry.with("name", type.plural() + "/status"));
    }
    ScalePaths scale = null;
    if (version.at("subresources", "scale") instanceof JsonObject paths) {
      subresources.put("scale", entry.with("name", type.plural() + "/scale").with("group", "autoscaling")
          .with("version", "v1").with("kind", "Scale"));
      scale = new ScalePaths(path(paths.text("specReplicasPath")), path(paths.text("statusReplicasPath")),
          path(paths.text("labelSelectorPath")));
    }
    Map<String, String> selectable = new HashMap<>();
    for (JsonObject field : version.array("selectableFields").objects()) {
      String dotted = String.join(".", path(field.text("jsonPath")));
      selectable.put(dotted, dotted);
    }
    Structure root = new Structure(version.object("schema").object("openAPIV3Schema"), true);
    JsonObject empty =
        JsonObject.EMPTY.with("apiVersion", type.apiVersion()).with("kind", type.kind()).with("metadata",
            JsonObject.EMPTY);
    JsonObject discovery = entry.with("singularName", names.text("singular")).with("verbs", VERBS)
        .withOptional("shortNames", names.get("shortNames")).withOptional("categories", names.get("categories"))
        .with("storageVersionHash", hash(storage));
    return new Resource(type, storage, names.text("listKind"), discovery, subresources,
        new CustomCodec(root, root.toSchema(), empty),
        new CustomStrategy(type, root, scale, selectable), scale, version);
  }

  static List<String> path(String dotted) {
    return Stream.of(dotted.split("\\.", -1)).skip(1).toList();
  }

  private static String hash(ResourceType storage) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256")
          .digest((storage.apiVersion() + "/" + storage.kind()).getBytes(StandardCharsets.UTF_8));
      return Base64.getEncoder().encodeToString(Arrays.copyOf(digest, 8));
    } catch (NoSuchAlgorithmException e) {
      throw new SimulatorBug("every JDK has SHA-256", e);
    }
  }
}
