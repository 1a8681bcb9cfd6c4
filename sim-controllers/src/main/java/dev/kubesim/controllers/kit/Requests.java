package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Requests about one object. */
public final class Requests {
  private Requests() {}

  /** The path of the object with this key, percent-encoded. */
  public static String path(ResourceType type, ObjectKey key) {
    return type.path(key.namespace()) + "/" + encode(key.name());
  }

  /** The path of this object, percent-encoded. */
  public static String path(ResourceType type, JsonObject object) {
    return path(type, ObjectKey.of(object));
  }

  /** Reads the server's current object of that name, which may be another incarnation. */
  public static ApiRequest get(ResourceType type, JsonObject object) {
    return ApiRequest.get(path(type, object));
  }

  /** Conflicts unless {@code object} is the current revision. */
  public static ApiRequest updateStatus(ResourceType type, JsonObject object, JsonObject status) {
    return ApiRequest.put(path(type, object) + "/status", object.with("status", status));
  }

  /** Replaces one list of the metadata. Conflicts unless {@code object} is the current revision. */
  public static ApiRequest replaceMetadata(ResourceType type, JsonObject object, String field,
      List<? extends Json> items) {
    Json value = items.isEmpty() ? Json.Null.INSTANCE : JsonArray.copyOf(items);
    JsonObject metadata = JsonObject.EMPTY.with("resourceVersion", resourceVersion(object)).with(field, value);
    return ApiRequest.patch(path(type, object), ApiRequest.MERGE_PATCH, JsonObject.EMPTY.with("metadata", metadata));
  }

  /** Delete options that spare a later object of the same name. */
  public static JsonObject onlyThis(JsonObject object) {
    return JsonObject.EMPTY.withPath(Json.of(Metadata.uid(object)), "preconditions", "uid");
  }

  /** Delete options that also spare the object if it has changed. */
  public static JsonObject onlyThisRevision(JsonObject object) {
    return onlyThis(object).withPath(Json.of(resourceVersion(object)), "preconditions", "resourceVersion");
  }

  /** An {@code ObjectReference} to this revision of {@code object}. */
  public static JsonObject referenceTo(JsonObject object) {
    return JsonObject.builder().put("apiVersion", object.text("apiVersion")).put("kind", object.text("kind"))
        .put("name", Metadata.name(object)).put("uid", Metadata.uid(object))
        .put("resourceVersion", resourceVersion(object)).putUnlessEmpty("namespace", Metadata.namespace(object))
        .build();
  }

  /** The object's resourceVersion, or the empty string if it has none. */
  public static String resourceVersion(JsonObject object) {
    return object.object("metadata").text("resourceVersion");
  }

  static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }
}
