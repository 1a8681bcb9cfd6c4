package dev.kubesim.apiserver.internal.fields;

import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.syntax.FieldOrder;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How one value differs from another.
 *
 * @param written the paths that were added or given another value
 */
record Difference(FieldSet written, FieldSet removed) {
  private static final Difference NONE = new Difference(FieldSet.NONE, FieldSet.NONE);
  private static final Difference WRITTEN = new Difference(FieldSet.SELF, FieldSet.NONE);
  private static final Difference REMOVED = new Difference(FieldSet.NONE, FieldSet.SELF);
  /** No heavier than the zero value of a struct, which is what a new object is compared with. */
  private static final int BLANK = 64;
  private static final Recent<Comparison> RECENT = new Recent<>(1024);

  private record Comparison(@Nullable Json before, Json after, Schema schema, Difference difference) {}

  static Difference between(@Nullable Json before, @Nullable Json after, Schema schema) {
    if (Objects.equals(before, after)) {
      return NONE;
    }
    if (!hasParts(before, schema) && !hasParts(after, schema)) {
      return after == null ? REMOVED : WRITTEN;
    }
    return after != null && after.weight() <= Recent.HEAVIEST && (before == null || before.weight() <= BLANK)
        ? remembered(before, after, schema)
        : ofParts(before, after, schema);
  }

  @SuppressWarnings("ReferenceEquality") // A schema is made once.
  private static Difference remembered(@Nullable Json before, Json after, Schema schema) {
    int hash = after.hashCode();
    Comparison known = RECENT.candidate(hash);
    if (known == null || known.schema() != schema || !FieldOrder.isEqualInOrder(known.after(), after)
        || !FieldOrder.isEqualInOrder(known.before(), before)) {
      known = RECENT.keep(hash, new Comparison(before, after, schema, ofParts(before, after, schema)));
    }
    return known.difference();
  }

  private static Difference ofParts(@Nullable Json before, @Nullable Json after, Schema schema) {
    Collector parts = new Collector();
    if (schema.type() == Schema.Type.LIST) {
      parts.compareItems(Parts.items(before, schema), Parts.items(after, schema), schema.element());
    } else {
      parts.compareFields(fields(before), fields(after), schema);
    }
    boolean retyped = isOtherType(before, schema) || isOtherType(after, schema);
    return new Difference(FieldSet.node(before == null || retyped, parts.written.build()),
        FieldSet.node(after == null, parts.removed.build()));
  }

  private static boolean hasParts(@Nullable Json value, Schema schema) {
    return schema.isGranular(value) && !JsonObject.EMPTY.equals(value) && !JsonArray.EMPTY.equals(value);
  }

  private static boolean isOtherType(@Nullable Json value, Schema schema) {
    return value != null && !(value instanceof Json.Null) && !schema.isGranular(value);
  }

  private static JsonObject fields(@Nullable Json value) {
    return value instanceof JsonObject object ? object : JsonObject.EMPTY;
  }

  Difference outside(FieldSet prefixes) {
    return new Difference(written.outside(prefixes), removed.outside(prefixes));
  }

  private static final class Collector {
    final JsonObject.Builder written = JsonObject.builder();
    final JsonObject.Builder removed = JsonObject.builder();

    void compareFields(JsonObject before, JsonObject after, Schema schema) {
      for (int i = 0; i < after.size(); i++) {
        String name = after.nameAt(i);
        Difference inner = between(before.get(name), after.valueAt(i), schema.field(name));
        if (!inner.written().isEmpty() || !inner.removed().isEmpty()) {
          add(schema.step(name), inner);
        }
      }
      for (int i = 0; i < before.size(); i++) {
        String name = before.nameAt(i);
        if (!after.has(name)) {
          add(schema.step(name), between(before.valueAt(i), null, schema.field(name)));
        }
      }
    }

    void compareItems(Map<String, List<Json>> before, Map<String, List<Json>> after, Schema schema) {
      after.forEach((step, items) -> compareItem(step, before.getOrDefault(step, List.of()), items, schema));
      before.forEach((step, items) -> {
        if (!after.containsKey(step)) {
          compareItem(step, items, List.of(), schema);
        }
      });
    }

    /** Items that share a key count as one atomic value. */
    private void compareItem(String step, List<Json> before, List<Json> after, Schema schema) {
      if (before.size() > 1 && after.size() > 1) {
        add(step, before.equals(after) ? NONE : WRITTEN);
        return;
      }
      add(step, between(before.size() == 1 ? before.get(0) : null, after.size() == 1 ? after.get(0) : null, schema));
      add(step, before.size() > 1 ? REMOVED : NONE);
      add(step, after.size() > 1 ? WRITTEN : NONE);
    }

    private void add(String step, Difference inner) {
      inner.written.putInto(written, step);
      inner.removed.putInto(removed, step);
    }
  }
}
