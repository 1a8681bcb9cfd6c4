package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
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
    Place root = new Place();
    objects.forEach(root::collect);
    Map<String, List<String>> values = new HashMap<>();
    root.name("", values);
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

  /** The paths at which any of these objects differs from nothing at all. */
  static Set<String> setIn(Collection<JsonObject> objects) {
    Set<String> paths = new HashSet<>(of(objects).keySet());
    paths.removeIf(path -> path.endsWith(KEYS));
    return paths;
  }

  private static boolean isBookkeeping(String key) {
    return BOOKKEEPING.contains(key) || key.startsWith("kubectl.kubernetes.io/")
        || key.startsWith("deployment.kubernetes.io/") || key.startsWith("javaoperatorsdk.io/");
  }

  /** What all the objects have at one path, which is then spelt out once. */
  private static final class Place {
    private final Map<String, Place> fields = new HashMap<>();
    private final Map<String, Place> itemsByType = new HashMap<>();
    private final List<String> values = new ArrayList<>();
    private int visits;

    void collect(Json value) {
      if (value instanceof JsonObject object) {
        for (int i = 0; i < object.size(); i++) {
          String name = object.nameAt(i);
          if (!isBookkeeping(name) && !(name.equals("name") && object.has("generateName"))) {
            Place field = fields.computeIfAbsent(name, _ -> new Place());
            field.visits++;
            field.collect(object.valueAt(i));
          }
        }
      } else if (value instanceof JsonArray list) {
        for (Json item : list.items()) {
          itemsByType.computeIfAbsent(item instanceof JsonObject it ? it.text("type") : "", _ -> new Place())
              .collect(item);
        }
      } else {
        values.add(value instanceof Json.Text(String text) ? '"' + text + '"' : value.toString());
      }
    }

    void name(String path, Map<String, List<String>> all) {
      if (!values.isEmpty()) {
        all.computeIfAbsent(path, _ -> new ArrayList<>()).addAll(values);
      }
      if (!fields.isEmpty()) {
        List<String> keys = all.computeIfAbsent(path + KEYS, _ -> new ArrayList<>());
        fields.forEach((name, field) -> {
          keys.addAll(Collections.nCopies(field.visits, name));
          field.name(path + "." + name, all);
        });
      }
      itemsByType.forEach((type, items) -> items.name(path + "[" + type + "]", all));
    }
  }
}
