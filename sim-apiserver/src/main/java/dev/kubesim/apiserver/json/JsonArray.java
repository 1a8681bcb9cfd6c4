package dev.kubesim.apiserver.json;

import java.util.ArrayList;
import java.util.List;

/** A JSON array. */
public record JsonArray(List<Json> items) implements Json {
  public static final JsonArray EMPTY = new JsonArray(List.of());

  public JsonArray {
    items = List.copyOf(items);
  }

  public static JsonArray of(Json... items) {
    return new JsonArray(List.of(items));
  }

  public static JsonArray copyOf(List<? extends Json> items) {
    return new JsonArray(List.copyOf(items));
  }

  public int size() {
    return items.size();
  }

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

  public JsonArray plus(Json item) {
    List<Json> longer = new ArrayList<>(items);
    longer.add(item);
    return new JsonArray(longer);
  }

  @Override
  public String toString() {
    return JsonCodec.text(this);
  }
}
