package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.schema.Property;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.syntax.FieldOrder;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Goes between a value and the set of its parts. */
final class Parts {
  private static final Recent<Key> KEYS = new Recent<>(512);

  private record Key(JsonObject fields, String step) {}

  private Parts() {}

  /** The step that names an item of a list that merges: its keys, or in a set its value. */
  static String step(Json item, Schema list) {
    if (list.listKeys().isEmpty() || !(item instanceof JsonObject object)) {
      return "v:" + item;
    }
    JsonObject.Builder keys = JsonObject.builder();
    for (String key : list.listKeys()) {
      Property property = list.element().properties().get(key);
      Json value = object.has(key) || property == null ? object.get(key) : property.defaultValue();
      if (value != null) {
        keys.put(key, value);
      }
    }
    JsonObject fields = keys.build();
    Key known = KEYS.candidate(fields.hashCode());
    if (known == null || !FieldOrder.isEqualInOrder(known.fields(), fields)) {
      known = KEYS.keep(fields.hashCode(), new Key(fields, "k:" + fields.sorted()));
    }
    return known.step();
  }

  /** A list's items by step. Only an update can put more than one under a step. */
  static Map<String, List<Json>> items(@Nullable Json value, Schema list) {
    Map<String, List<Json>> items = new LinkedHashMap<>();
    if (value instanceof JsonArray array) {
      for (Json item : array.items()) {
        items.computeIfAbsent(step(item, list), step -> new ArrayList<>(1)).add(item);
      }
    }
    return items;
  }

  /** What sending {@code value} lays claim to. A declared struct with fields in it is not claimed itself. */
  static FieldSet of(Json value, Schema schema) {
    if (!schema.isGranular(value)) {
      return FieldSet.SELF;
    }
    JsonObject.Builder children = JsonObject.builder();
    if (value instanceof JsonObject object) {
      object.fields().forEach((name, field) -> {
        FieldSet parts = of(field, schema.field(name));
        boolean claimed = field.equals(JsonObject.EMPTY) || !schema.properties().containsKey(name);
        (claimed ? parts.union(FieldSet.SELF) : parts).putInto(children, schema.step(name));
      });
    } else {
      items(value, schema).forEach((step, same) -> {
        FieldSet parts = same.size() == 1 ? of(same.get(0), schema.element()) : FieldSet.NONE;
        parts.union(FieldSet.SELF).putInto(children, step);
      });
    }
    return FieldSet.node(false, children.build());
  }

  /** The value less some parts. A map or list that loses its last part becomes null. */
  static Json remove(Json value, Schema schema, FieldSet unwanted) {
    if (unwanted.isEmpty()) {
      return value;
    }
    if (schema.isGranular(value) && value instanceof JsonObject object) {
      JsonObject left = object.map((name, field) -> {
        FieldSet inner = unwanted.child(schema.step(name));
        return inner.hasSelf() ? null : remove(field, schema.field(name), inner);
      });
      return left.isEmpty() ? Json.Null.INSTANCE : left;
    }
    if (schema.isGranular(value) && value instanceof JsonArray list) {
      List<Json> left = new ArrayList<>();
      for (Json item : list.items()) {
        FieldSet inner = unwanted.child(step(item, schema));
        if (!inner.hasSelf()) {
          left.add(remove(item, schema.element(), inner));
        }
      }
      return left.isEmpty() ? Json.Null.INSTANCE : new JsonArray(left);
    }
    return value;
  }
}
