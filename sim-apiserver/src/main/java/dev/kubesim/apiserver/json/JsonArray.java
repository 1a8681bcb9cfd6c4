package dev.kubesim.apiserver.json;

import dev.kubesim.apiserver.internal.lazy.PendingItems;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A JSON array. */
public record JsonArray(List<Json> items) implements Json {
  public static final JsonArray EMPTY = new JsonArray(List.of());

  public JsonArray {
    items = items instanceof PendingItems ? items : List.copyOf(items);
  }

  /** An array of these items, in order. */
  public static JsonArray of(Json... items) {
    return new JsonArray(List.of(items));
  }

  /** An array of the list's items. Later changes to the list have no effect on it. */
  public static JsonArray copyOf(List<? extends Json> items) {
    return new JsonArray(List.copyOf(items));
  }

  /** The number of items. */
  public int size() {
    return items.size();
  }

  /** Whether it has no items. */
  public boolean isEmpty() {
    return items.isEmpty();
  }

  /** The items that are objects. */
  public List<JsonObject> objects() {
    List<JsonObject> objects = new ArrayList<>(items.size());
    for (Json item : items) {
      if (item instanceof JsonObject object) {
        objects.add(object);
      }
    }
    return objects;
  }

  /** The items that are strings. */
  public List<String> texts() {
    List<String> texts = new ArrayList<>(items.size());
    for (Json item : items) {
      if (item instanceof Text text) {
        texts.add(text.value());
      }
    }
    return texts;
  }

  /** A copy with one more item at the end. */
  public JsonArray plus(Json item) {
    List<Json> longer = new ArrayList<>(items);
    longer.add(item);
    return new JsonArray(longer);
  }

  /** An array of strings. */
  public static JsonArray ofTexts(List<String> texts) {
    return copyOf(texts.stream().map(Json::of).toList());
  }

  /** Each item put through {@code change}; this same array if every one comes back as it went in. */
  @SuppressWarnings("ReferenceEquality") // Sharing is the point, and comparing contents would cost more than copying.
  public JsonArray map(UnaryOperator<Json> change) {
    List<Json> changed = null;
    for (int i = 0; i < items.size(); i++) {
      Json item = change.apply(items.get(i));
      if (item != items.get(i)) {
        changed = changed == null ? new ArrayList<>(items) : changed;
        changed.set(i, item);
      }
    }
    return changed == null ? this : new JsonArray(changed);
  }

  /** As {@link #map}, for the items that are objects. */
  public JsonArray mapObjects(UnaryOperator<JsonObject> change) {
    return map(item -> item instanceof JsonObject object ? change.apply(object) : item);
  }

  @Override
  public long weight() {
    if (items instanceof PendingItems<Json> pending) {
      return pending.weight();
    }
    long weight = 3;
    for (Json item : items) {
      weight += item.weight();
    }
    return weight;
  }

  @Override
  public int depth() {
    if (items instanceof PendingItems<Json> pending) {
      return pending.depth();
    }
    int deepest = 0;
    for (Json item : items) {
      deepest = Math.max(deepest, item.depth());
    }
    return deepest + 1;
  }

  // Written out, as the generated ones are slow under the quick JIT.
  @Override
  @SuppressWarnings("ReferenceEquality") // Unchanged items are shared.
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof JsonArray that) || that.isEmpty() != isEmpty() || that.size() != size()) {
      return false;
    }
    for (int i = 0; i < size(); i++) {
      if (items.get(i) != that.items.get(i) && !items.get(i).equals(that.items.get(i))) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    return items.hashCode();
  }

  @Override
  public String toString() {
    return JsonCodec.text(this);
  }
}
