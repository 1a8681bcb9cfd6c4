package dev.kubesim.apiserver.internal.patch;

import dev.kubesim.apiserver.internal.schema.Property;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.schema.TypedDecoder;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Strategic merge patch: a merge patch that merges some lists by a key, and takes {@code $} directives. */
public final class StrategicPatch {
  static final String DIRECTIVE = "$patch";
  static final String RETAIN_KEYS = "$retainKeys";
  static final String SET_ORDER = "$setElementOrder/";
  static final String DELETE_FROM = "$deleteFromPrimitiveList/";

  private StrategicPatch() {}

  public static JsonObject apply(JsonObject target, JsonObject patch, Schema schema) {
    if (patch.has(DIRECTIVE)) {
      return switch (patch.text(DIRECTIVE)) {
        case "replace" -> patch.without(DIRECTIVE);
        case "delete" -> JsonObject.EMPTY;
        default -> throw unknownDirective(patch);
      };
    }
    Map<String, Json> fields = new LinkedHashMap<>(target.fields());
    if (patch.has(RETAIN_KEYS)) {
      fields.keySet().retainAll(retained(patch));
    }
    patch.fields().forEach((name, value) -> {
      if (name.startsWith(SET_ORDER)) {
        reorder(fields, name.substring(SET_ORDER.length()), value, patch, schema);
      } else if (!name.equals(RETAIN_KEYS) && !name.startsWith(DELETE_FROM) && !patch.has(SET_ORDER + name)) {
        fields.compute(name, (unused, before) -> field(before, value, schema, name));
      }
    });
    patch.fields().forEach((name, value) -> {
      String list = name.startsWith(DELETE_FROM) ? name.substring(DELETE_FROM.length()) : "";
      if (fields.get(list) instanceof JsonArray items && value instanceof JsonArray unwanted) {
        Set<Json> gone = new HashSet<>(unwanted.items());
        fields.put(list, new JsonArray(items.items().stream().filter(item -> !gone.contains(item)).toList()));
      }
    });
    return JsonObject.copyOf(fields);
  }

  private static Set<String> retained(JsonObject patch) {
    Set<String> retained = new HashSet<>(patch.array(RETAIN_KEYS).texts());
    boolean coversPatch = patch.names().stream()
        .allMatch(name -> name.startsWith("$") || retained.contains(name) || patch.get(name) instanceof Json.Null);
    if (!(patch.get(RETAIN_KEYS) instanceof JsonArray) || !coversPatch) {
      throw ApiFailure.badRequest("invalid patch format of retainKeys");
    }
    return retained;
  }

  private static @Nullable Json field(@Nullable Json before, Json value, Schema schema, String name) {
    Property property = schema.properties().get(name);
    if (value instanceof JsonObject patch && before instanceof JsonObject object) {
      return property != null && property.hasPatchStrategy("replace")
          ? patch
          : apply(object, patch, schema.field(name));
    }
    if (value instanceof JsonArray patch && before instanceof JsonArray list) {
      return property != null && property.hasPatchStrategy("merge") ? merge(list, patch, property) : patch;
    }
    return withoutDirectives(value);
  }

  /** A part of the patch that has nothing to merge with. Whatever carries a directive has nothing to act on. */
  private static @Nullable Json withoutDirectives(Json value) {
    if (value instanceof JsonObject object) {
      return object.has(DIRECTIVE) ? null : object.map((name, inner) -> withoutDirectives(inner));
    }
    if (value instanceof JsonArray list) {
      List<Json> kept = new ArrayList<>();
      for (Json item : list.items()) {
        Json cleaned = withoutDirectives(item);
        if (cleaned != null) {
          kept.add(cleaned);
        }
      }
      return new JsonArray(kept);
    }
    return value instanceof Json.Null ? null : value;
  }

  private static JsonArray merge(JsonArray list, JsonArray patch, Property property) {
    if (Stream.concat(list.items().stream(), patch.items().stream()).map(TypedDecoder::typeName).distinct()
        .count() > 1) {
      throw ApiFailure.unclassified("list element types are not identical: " + patch);
    }
    String key = property.mergeKey();
    Set<Json> deleted = new HashSet<>();
    List<Json> changes = new ArrayList<>();
    boolean replace = false;
    for (Json item : patch.items()) {
      if (item instanceof JsonObject entry && entry.has(DIRECTIVE)) {
        switch (entry.text(DIRECTIVE)) {
          case "delete" -> deleted.add(identity(entry, key));
          case "replace" -> replace = true;
          default -> throw unknownDirective(entry);
        }
      } else {
        changes.add(item);
      }
    }
    if (replace) {
      return new JsonArray(changes);
    }
    List<Json> merged = new ArrayList<>();
    Map<Json, Integer> positions = new HashMap<>();
    for (Json item : list.items()) {
      Json id = identity(item, key);
      if (!deleted.contains(id) && (positions.putIfAbsent(id, merged.size()) == null || !key.isEmpty())) {
        merged.add(item);
      }
    }
    List<Json> survivors = List.copyOf(merged);
    for (Json change : changes) {
      Integer position = positions.putIfAbsent(identity(change, key), merged.size());
      if (position == null) {
        merged.add(change);
      } else if (merged.get(position) instanceof JsonObject item && change instanceof JsonObject itemPatch) {
        merged.set(position, apply(item, itemPatch, property.schema().element()));
      }
    }
    return ordered(merged, changes, survivors, key);
  }

  private static void reorder(Map<String, Json> fields, String name, Json order, JsonObject patch, Schema schema) {
    Property property = schema.properties().get(name);
    Json before = fields.get(name);
    Json change = patch.get(name);
    if (property == null || !(order instanceof JsonArray wanted)
        || (change != null && !(change instanceof JsonArray))) {
      throw ApiFailure.badRequest("invalid patch format of setElementOrder");
    }
    Map<Json, Integer> places = places(wanted.items(), property.mergeKey());
    int last = -1;
    for (Json item : patch.array(name).items()) {
      if (!places.isEmpty() && !(item instanceof JsonObject entry && entry.has(DIRECTIVE))) {
        int place = places.getOrDefault(identity(item, property.mergeKey()), -1);
        if (place <= last) {
          throw ApiFailure.unclassified("The order in patch list:\n" + change
              + "\n doesn't match $setElementOrder list:\n" + order + "\n");
        }
        last = place;
      }
    }
    if ((change == null ? before : field(before, change, schema, name)) instanceof JsonArray merged) {
      List<Json> live = before instanceof JsonArray list ? list.items() : List.of();
      fields.put(name, ordered(merged.items(), wanted.items(), live, property.mergeKey()));
    }
  }

  /** The patch's items in its order. Each other item goes before the first of those that it used to precede. */
  private static JsonArray ordered(List<Json> items, List<Json> patchOrder, List<Json> liveOrder, String key) {
    Map<Json, Integer> inPatch = places(patchOrder, key);
    Map<Json, Integer> inLive = places(liveOrder, key);
    List<Json> patched = new ArrayList<>();
    List<Json> others = new ArrayList<>();
    items.forEach(item -> (inPatch.containsKey(identity(item, key)) ? patched : others).add(item));
    patched.sort(Comparator.comparingInt(item -> inPatch.getOrDefault(identity(item, key), 0)));
    others.sort(Comparator.comparingInt(item -> inLive.getOrDefault(identity(item, key), inLive.size())));
    List<Json> result = new ArrayList<>();
    int next = 0;
    for (Json item : patched) {
      int place = inLive.getOrDefault(identity(item, key), -1);
      while (next < others.size() && inLive.getOrDefault(identity(others.get(next), key), place) < place) {
        result.add(others.get(next++));
      }
      result.add(item);
    }
    result.addAll(others.subList(next, others.size()));
    return new JsonArray(result);
  }

  private static Map<Json, Integer> places(List<Json> items, String key) {
    Map<Json, Integer> places = new HashMap<>();
    items.forEach(item -> places.putIfAbsent(identity(item, key), places.size()));
    return places;
  }

  static Json identity(Json item, String key) {
    Json id = item instanceof JsonObject entry ? entry.get(key) : item;
    if (id == null) {
      throw ApiFailure.unclassified("map: " + item + " does not contain declared merge key: " + key);
    }
    return id;
  }

  private static ApiFailure unknownDirective(JsonObject patch) {
    return ApiFailure.unclassified("unknown patch type: " + patch.get(DIRECTIVE) + " in map: " + patch);
  }
}
