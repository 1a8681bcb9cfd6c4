package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.internal.model.KeyedObjects;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A store's objects, by values worked out from each. */
public final class Index {
  private final Function<JsonObject, List<String>> values;
  private final Map<String, KeyedObjects> byValue = new HashMap<>();

  Index(Function<JsonObject, List<String>> values) {
    this.values = values;
  }

  /** A snapshot, sorted by key. */
  public List<JsonObject> get(String value) {
    KeyedObjects objects = byValue.get(value);
    return objects == null ? List.of() : objects.list();
  }

  void apply(Change change) {
    JsonObject before = change.before();
    JsonObject after = change.after();
    List<String> now = after == null ? List.of() : values.apply(after);
    for (String value : before == null ? List.<String>of() : values.apply(before)) {
      if (!now.contains(value)) {
        byValue.computeIfPresent(value, (unused, objects) -> {
          objects.remove(change.key());
          return objects.isEmpty() ? null : objects;
        });
      }
    }
    for (String value : now) {
      byValue.computeIfAbsent(value, unused -> new KeyedObjects()).put(change.key(), change.object());
    }
  }
}
