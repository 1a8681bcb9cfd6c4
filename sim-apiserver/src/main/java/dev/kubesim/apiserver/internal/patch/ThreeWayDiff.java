package dev.kubesim.apiserver.internal.patch;

import dev.kubesim.apiserver.internal.schema.Property;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The patch that removes what was applied before and is no longer wanted, and sets what is wanted and not live. Under
 * {@link Schema#ANY} it has no directives, and so is a JSON merge patch.
 */
public final class ThreeWayDiff {
  private ThreeWayDiff() {}

  public static JsonObject of(JsonObject applied, JsonObject wanted, JsonObject live, Schema schema) {
    JsonObject.Builder patch = JsonObject.builder();
    applied.names().stream().filter(name -> !wanted.has(name)).forEach(name -> patch.put(name, Json.Null.INSTANCE));
    wanted.fields().forEach((name, value) -> {
      Property property = schema.properties().get(name);
      if (value instanceof JsonObject object && live.get(name) instanceof JsonObject liveObject
          && (property == null || !property.hasPatchStrategy("replace"))) {
        JsonObject inner = nested(applied.object(name), object, liveObject, schema.field(name), property);
        if (!inner.isEmpty()) {
          patch.put(name, inner);
        }
      } else if (value instanceof JsonArray list && !live.array(name).isEmpty() && property != null
          && property.hasPatchStrategy("merge")) {
        patch.putAll(property.mergeKey().isEmpty()
            ? scalars(applied.array(name), list, live.array(name), name)
            : keyed(applied.array(name), list, live.array(name), property));
      } else if (!value.equals(live.get(name))) {
        patch.put(name, value);
      }
    });
    return patch.build();
  }

  /** A union, such as a volume's source, also names the fields to keep, so that a defaulted alternative goes. */
  private static JsonObject nested(JsonObject applied, JsonObject wanted, JsonObject live, Schema schema,
      @Nullable Property property) {
    JsonObject patch = of(applied, wanted, live, schema);
    if (property == null || !property.hasPatchStrategy("retainKeys")) {
      return patch;
    }
    List<String> kept =
        wanted.names().stream().filter(name -> !(wanted.get(name) instanceof Json.Null)).sorted().toList();
    boolean needed = !patch.isEmpty() || !wanted.names().containsAll(live.names());
    return needed && !kept.isEmpty() ? patch.with(StrategicPatch.RETAIN_KEYS, JsonArray.ofTexts(kept)) : patch;
  }

  private static JsonObject scalars(JsonArray applied, JsonArray wanted, JsonArray live, String name) {
    JsonArray removed = missingFrom(wanted, applied);
    JsonObject patch = withItems(JsonObject.EMPTY, name, missingFrom(live, wanted));
    patch = withItems(patch, StrategicPatch.DELETE_FROM + name, removed);
    return removed.isEmpty() && wanted.equals(live) ? patch : withItems(patch, StrategicPatch.SET_ORDER + name, wanted);
  }

  private static JsonObject keyed(JsonArray applied, JsonArray wanted, JsonArray live, Property property) {
    String key = property.mergeKey();
    JsonArray order = keys(wanted, key);
    List<JsonObject> unmatchedApplied = new ArrayList<>(applied.objects());
    List<JsonObject> unmatchedLive = new ArrayList<>(live.objects());
    List<Json> changes = new ArrayList<>();
    for (JsonObject item : wanted.objects()) {
      JsonObject before = take(unmatchedApplied, item, key);
      JsonObject now = take(unmatchedLive, item, key);
      JsonObject change = now.isEmpty() ? item : nested(before, item, now, property.schema().element(), property);
      if (!change.isEmpty()) {
        changes.add(change.with(key, StrategicPatch.identity(item, key)));
      }
    }
    keys(JsonArray.copyOf(unmatchedApplied), key).objects()
        .forEach(item -> changes.add(item.with(StrategicPatch.DIRECTIVE, "delete")));
    JsonObject patch = withItems(JsonObject.EMPTY, property.name(), new JsonArray(changes));
    return changes.isEmpty() && order.equals(keys(live, key))
        ? patch
        : withItems(patch, StrategicPatch.SET_ORDER + property.name(), order);
  }

  /** Removes and gives the first candidate with the item's key, or gives an empty object. */
  private static JsonObject take(List<JsonObject> candidates, JsonObject item, String key) {
    for (int i = 0; i < candidates.size(); i++) {
      if (StrategicPatch.identity(item, key).equals(candidates.get(i).get(key))) {
        return candidates.remove(i);
      }
    }
    return JsonObject.EMPTY;
  }

  private static JsonArray keys(JsonArray items, String key) {
    return items.mapObjects(item -> JsonObject.EMPTY.with(key, StrategicPatch.identity(item, key)));
  }

  private static JsonArray missingFrom(JsonArray list, JsonArray candidates) {
    return new JsonArray(candidates.items().stream().filter(item -> !list.items().contains(item)).toList());
  }

  private static JsonObject withItems(JsonObject patch, String name, JsonArray items) {
    return items.isEmpty() ? patch : patch.with(name, items);
  }
}
