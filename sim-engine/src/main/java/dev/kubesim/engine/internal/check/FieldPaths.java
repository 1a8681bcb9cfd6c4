package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the values in an object by their paths. List items share a path, unless a {@code type} tells them apart. */
final class FieldPaths {
  /** Ends the path under which an object's keys are listed. */
  static final String KEYS = ".*";
  private static final Set<String> BOOKKEEPING = Set.of("managedFields", "resourceVersion", "generation",
      "observedGeneration", "uid", "creationTimestamp");

  private FieldPaths() {}

  /** Each path's values, sorted. Generated names, and the server's and the tools' bookkeeping, are left out. */
  static Map<String, List<String>> of(Collection<JsonObject> objects) {
    Map<String, List<String>> values = new HashMap<>();
    objects.forEach(object -> collect("", object, values));
    values.values().forEach(Collections::sort);
    return values;
  }

  /** The paths at which two states of an object differ. */
  static Set<String> changed(JsonObject before, JsonObject after) {
    Map<String, List<String>> old = of(List.of(before.map((key, it) -> it.equals(after.get(key)) ? null : it)));
    Map<String, List<String>> now = of(List.of(after.map((key, it) -> it.equals(before.get(key)) ? null : it)));
    return Stream.concat(old.keySet().stream(), now.keySet().stream())
        .filter(path -> !path.endsWith(KEYS) && !Objects.equals(old.get(path), now.get(path)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static boolean isBookkeeping(String key) {
    return BOOKKEEPING.contains(key) || key.startsWith("kubectl.kubernetes.io/")
        || key.startsWith("deployment.kubernetes.io/") || key.startsWith("javaoperatorsdk.io/");
  }

  private static void collect(String path, Json value, Map<String, List<String>> values) {
    switch (value) {
      case JsonObject object -> {
        for (int i = 0; i < object.size(); i++) {
          if (!isBookkeeping(object.nameAt(i)) && !(object.nameAt(i).equals("name") && object.has("generateName"))) {
            values.computeIfAbsent(path + KEYS, _ -> new ArrayList<>()).add(object.nameAt(i));
            collect(path + "." + object.nameAt(i), object.valueAt(i), values);
          }
        }
      }
      case JsonArray list -> list.items()
          .forEach(
              item -> collect(path + "[" + (item instanceof JsonObject it ? it.text("type") : "") + "]", item, values));
      case Json.Text(String text) -> values.computeIfAbsent(path, _ -> new ArrayList<>()).add('"' + text + '"');
      default -> values.computeIfAbsent(path, _ -> new ArrayList<>()).add(value.toString());
    }
  }
}
