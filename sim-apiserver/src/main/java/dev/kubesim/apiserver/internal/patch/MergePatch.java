package dev.kubesim.apiserver.internal.patch;

import dev.kubesim.apiserver.json.Json;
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
        fields.put(name, value instanceof JsonObject inner ? apply(target.object(name), inner) : value);
      }
    });
    return JsonObject.copyOf(fields);
  }
}
