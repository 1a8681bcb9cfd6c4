package dev.kubesim.apiserver.json;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. Fields keep their order, which equality ignores. As in Kubernetes, the typed getters read a missing
 * field, or one of another type, as that type's empty value.
 */
public final class JsonObject implements Json {
  public static final JsonObject EMPTY = new JsonObject(new LinkedHashMap<>());

  private final Map<String, Json> fields;
  private volatile byte @Nullable [] bytes;
  private int hash;

  /** Takes ownership of {@code fields}. */
  JsonObject(Map<String, Json> fields) {
    this.fields = fields;
  }

  public static JsonObject copyOf(Map<String, ? extends Json> fields) {
    return new JsonObject(new LinkedHashMap<>(fields));
  }

  public Map<String, Json> fields() {
    return Collections.unmodifiableMap(fields);
  }

  public boolean isEmpty() {
    return fields.isEmpty();
  }

  public boolean has(String name) {
    return fields.containsKey(name);
  }

  public @Nullable Json get(String name) {
    return fields.get(name);
  }

  /** The value at the end of a chain of fields, if they all exist. */
  public @Nullable Json at(String... path) {
    Json value = this;
    for (String name : path) {
      value = value instanceof JsonObject object ? object.get(name) : null;
    }
    return value;
  }

  public JsonObject object(String name) {
    return fields.get(name) instanceof JsonObject object ? object : EMPTY;
  }

  public JsonArray array(String name) {
    return fields.get(name) instanceof JsonArray array ? array : JsonArray.EMPTY;
  }

  public String text(String name) {
    return fields.get(name) instanceof Text text ? text.value() : "";
  }

  public long integer(String name, long ifMissing) {
    return fields.get(name) instanceof Int number ? number.value() : ifMissing;
  }

  public boolean flag(String name) {
    return fields.get(name) instanceof Bool bool && bool.value();
  }

  public JsonObject with(String name, Json value) {
    Map<String, Json> changed = new LinkedHashMap<>(fields);
    changed.put(name, value);
    return new JsonObject(changed);
  }

  public JsonObject with(String name, String value) {
    return with(name, Json.of(value));
  }

  public JsonObject with(String name, long value) {
    return with(name, Json.of(value));
  }

  public JsonObject with(String name, boolean value) {
    return with(name, Json.of(value));
  }

  /** Sets the field at the end of {@code path}, making the objects on the way. */
  public JsonObject withPath(Json value, String... path) {
    return withPath(value, path, 0);
  }

  private JsonObject withPath(Json value, String[] path, int depth) {
    String name = path[depth];
    return with(name, depth == path.length - 1 ? value : object(name).withPath(value, path, depth + 1));
  }

  public JsonObject without(String name) {
    if (!has(name)) {
      return this;
    }
    Map<String, Json> changed = new LinkedHashMap<>(fields);
    changed.remove(name);
    return new JsonObject(changed);
  }

  @Override
  public byte[] toBytes() {
    byte[] written = bytes;
    if (written == null) {
      written = JsonCodec.write(this);
      bytes = written;
    }
    return written;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof JsonObject object && fields.equals(object.fields));
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = fields.hashCode();
    }
    return hash;
  }

  @Override
  public String toString() {
    return JsonCodec.text(this);
  }
}
