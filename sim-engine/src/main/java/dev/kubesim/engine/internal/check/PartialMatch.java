package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Whether an object contains a partial one. Fields that the partial object leaves out may be anything, and one that it
 * sets to null must be absent. Each item of a list must match a different item, in any order; an empty list matches
 * only an empty or absent one.
 */
final class PartialMatch {
  private PartialMatch() {}

  /** The first field that does not match, and what it holds. */
  static Optional<String> difference(JsonObject partial, JsonObject object) {
    return difference(partial, withZeroCounts(partial, object), "");
  }

  /** The status of a built-in workload leaves out a count that is zero. A custom resource's group has a dot. */
  private static JsonObject withZeroCounts(JsonObject partial, JsonObject object) {
    if (!object.has("status") || object.text("apiVersion").contains(".")) {
      return object;
    }
    JsonObject status = object.object("status");
    for (Map.Entry<String, Json> field : partial.object("status").fields().entrySet()) {
      if (field.getValue().equals(Json.of(0)) && !status.has(field.getKey())) {
        status = status.with(field.getKey(), 0);
      }
    }
    return status.size() > object.object("status").size() ? object.with("status", status) : object;
  }

  private static Optional<String> difference(Json wanted, @Nullable Json found, String path) {
    if (wanted instanceof JsonObject fields && (found instanceof JsonObject || (found == null && !fields.isEmpty()))) {
      for (Map.Entry<String, Json> field : fields.fields().entrySet()) {
        Optional<String> difference =
            difference(field.getValue(), found instanceof JsonObject object ? object.get(field.getKey()) : null,
                path.isEmpty() ? field.getKey() : path + "." + field.getKey());
        if (difference.isPresent()) {
          return difference;
        }
      }
      return Optional.empty();
    }
    boolean matches = switch (wanted) {
      case Json.Null _ -> found == null || found instanceof Json.Null;
      case JsonArray list when list.isEmpty() -> found == null || list.equals(found);
      case JsonArray list -> found instanceof JsonArray items && matchesEach(list.items(), items.items());
      case Json.Real(double value) when found instanceof Json.Int(long whole) -> value == (double) whole;
      case Json.Int(long whole) when found instanceof Json.Real(double value) -> value == (double) whole;
      default -> wanted.equals(found);
    };
    return matches ? Optional.empty() : Optional.of(path + " is " + (found == null ? "not set" : found));
  }

  /** A bipartite matching, since a loose item must not use up the only one that a stricter item fits. */
  private static boolean matchesEach(List<Json> wanted, List<Json> found) {
    int[] takenBy = new int[found.size()];
    Arrays.fill(takenBy, -1);
    for (int i = 0; i < wanted.size(); i++) {
      if (!place(i, wanted, found, takenBy, new boolean[found.size()])) {
        return false;
      }
    }
    return true;
  }

  private static boolean place(int item, List<Json> wanted, List<Json> found, int[] takenBy, boolean[] tried) {
    for (int j = 0; j < found.size(); j++) {
      if (!tried[j] && difference(wanted.get(item), found.get(j), "").isEmpty()) {
        tried[j] = true;
        if (takenBy[j] < 0 || place(takenBy[j], wanted, found, takenBy, tried)) {
          takenBy[j] = item;
          return true;
        }
      }
    }
    return false;
  }
}
