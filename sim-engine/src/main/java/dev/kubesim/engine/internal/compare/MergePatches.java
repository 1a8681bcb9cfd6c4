package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Map;

/** JSON merge patches, as a client works them out. */
public final class MergePatches {
  private MergePatches() {}

  /** The patch that turns one object into the other. */
  public static JsonObject between(JsonObject from, JsonObject to) {
    JsonObject.Builder patch = JsonObject.builder();
    from.names().stream().filter(name -> !to.has(name)).forEach(name -> patch.put(name, Json.Null.INSTANCE));
    to.fields().forEach((name, value) -> {
      Json old = from.get(name);
      if (!value.equals(old)) {
        patch.put(name,
            old instanceof JsonObject one && value instanceof JsonObject other ? between(one, other) : value);
      }
    });
    return patch.build();
  }

  public static JsonObject apply(JsonObject object, JsonObject patch) {
    JsonObject patched = object;
    for (Map.Entry<String, Json> field : patch.fields().entrySet()) {
      String name = field.getKey();
      patched = switch (field.getValue()) {
        case Json.Null _ -> patched.without(name);
        case JsonObject inner -> patched.with(name, apply(patched.object(name), inner));
        default -> patched.with(name, field.getValue());
      };
    }
    return patched;
  }
}
