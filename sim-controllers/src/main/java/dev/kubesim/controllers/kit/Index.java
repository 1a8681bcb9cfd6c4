package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** A store's objects, by values worked out from each. */
public final class Index {
  private final Function<JsonObject, List<String>> values;
  private final Map<String, Map<ObjectKey, JsonObject>> byValue = new HashMap<>();

  Index(Function<JsonObject, List<String>> values) {
    this.values = values;
  }

  /** A snapshot, sorted by key. */
  public List<JsonObject> get(String value) {
    Map<ObjectKey, JsonObject> objects = byValue.get(value);
    return objects == null ? List.of() : List.copyOf(objects.values());
  }

  void apply(Change change) {
    JsonObject before = change.before();
    JsonObject after = change.after();
    if (before != null) {
      for (String value : values.apply(before)) {
        byValue.computeIfPresent(value, (unused, objects) -> {
          objects.remove(change.key());
          return objects.isEmpty() ? null : objects;
        });
      }
    }
    if (after != null) {
      for (String value : values.apply(after)) {
        byValue.computeIfAbsent(value, unused -> new TreeMap<>()).put(change.key(), after);
      }
    }
  }
}
