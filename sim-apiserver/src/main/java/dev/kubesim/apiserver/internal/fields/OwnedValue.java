package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where an object has a value that somebody owns whole. While updates keep a value there, the object has a manager:
 * one that leaves it alone leaves it its owner, and one that changes it becomes that.
 */
record OwnedValue(List<String> path) {
  /** The first value outside any list that has no parts of its own and passes the test. */
  static @Nullable OwnedValue find(JsonObject object, Schema schema, BiPredicate<List<String>, Json> isOwned) {
    List<String> path = new ArrayList<>();
    // A record cannot name the object itself, which is all that there is to own if its schema is atomic.
    return schema.isGranular(object) && search(object, schema, path, isOwned)
        ? new OwnedValue(List.copyOf(path))
        : null;
  }

  private static boolean search(Json value, Schema schema, List<String> path, BiPredicate<List<String>, Json> isOwned) {
    if (!schema.isGranular(value)) {
      return !(value instanceof Json.Null) && isOwned.test(path, value);
    }
    if (value instanceof JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        path.add(object.nameAt(i));
        if (search(object.valueAt(i), schema.field(object.nameAt(i)), path, isOwned)) {
          return true;
        }
        path.remove(path.size() - 1);
      }
    }
    return false;
  }

  boolean isKeptBy(JsonObject updated, Schema root) {
    Json value = updated;
    Schema schema = root;
    for (String name : path) {
      if (!(value instanceof JsonObject object) || !schema.isGranular(object)) {
        return false;
      }
      value = object.get(name);
      schema = schema.field(name);
    }
    return value != null && !(value instanceof Json.Null) && !schema.isGranular(value);
  }
}
