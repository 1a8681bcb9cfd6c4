package dev.kubesim.apiserver.internal.patch;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.LinkedHashMap;
import java.util.Map;

/** JSON merge patch, RFC 7386. */
public final class MergePatch {
  private MergePatch() {}

  public static JsonObject apply(JsonObject target, JsonObject patch) {
    Map<String, Json> fields = new LinkedHashMap<>(target.fields());
    patch.fields().forEach((name, value) -> {
      if (value instanceof Json.Null) {
        fields.remove(name);
      } else {
        fields.put(name, value instanceof JsonObject inner ? apply(target.object(name), inner) : withoutNulls(value));
      }
    });
    return JsonObject.copyOf(fields);
  }

  /** Unlike the RFC, the real server also drops the null fields of the objects in a list. */
  private static Json withoutNulls(Json value) {
    if (value instanceof JsonObject object) {
      return object.map((name, inner) -> inner instanceof Json.Null ? null : withoutNulls(inner));
    }
    return value instanceof JsonArray list ? list.map(MergePatch::withoutNulls) : value;
  }
}
