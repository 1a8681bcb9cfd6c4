package dev.kubesim.apiserver.json;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object. Fields keep their order, which equality ignores. As in Kubernetes, the typed getters read a missing
 * field, or one of another type, as that type's empty value.
 */
@SuppressWarnings("ReferenceEquality") // Unchanged parts are shared, and comparing contents costs more than copying.
public final class JsonObject implements Json {
  public static final JsonObject EMPTY = new JsonObject(new String[0], new Json[0]);

  /** Up to this many fields, a scan beats a hash table. Nearly every object is that small. */
  private static final int SCAN_LIMIT = 24;

  private final String[] names;
  private final Json[] values;
  private volatile @Nullable Map<String, Integer> index;
  private volatile byte @Nullable [] bytes;
  private int scans;
  private int hash;
  private int weight;
  private int depth;

  private JsonObject(String[] names, Json[] values) {
    this.names = names;
    this.values = values;
  }

  public static JsonObject copyOf(Map<String, ? extends Json> fields) {
    return new JsonObject(fields.keySet().toArray(new String[0]), fields.values().toArray(new Json[0]));
  }

  public static Builder builder() {
    return new Builder();
  }

  /** A read-only view. */
  public Map<String, Json> fields() {
    return new FieldsView(this);
  }

  public List<String> names() {
    return Collections.unmodifiableList(Arrays.asList(names));
  }

  public int size() {
    return names.length;
  }

  public String nameAt(int position) {
    return names[position];
  }

  public Json valueAt(int position) {
    return values[position];
  }

  public boolean isEmpty() {
    return names.length == 0;
  }

  public boolean has(String name) {
    return find(name) >= 0;
  }

  public @Nullable Json get(String name) {
    int position = find(name);
    return position < 0 ? null : values[position];
  }

  private int find(String name) {
    if (names.length <= SCAN_LIMIT || (index == null && ++scans < SCAN_LIMIT)) {
      return scan(names, names.length, name);
    }
    Map<String, Integer> positions = index;
    if (positions == null) {
      positions = positions(names, names.length);
      index = positions;
    }
    return positions.getOrDefault(name, -1);
  }

  private static int scan(String[] names, int count, String name) {
    int wanted = name.hashCode();
    for (int i = 0; i < count; i++) {
      if (names[i].hashCode() == wanted && names[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }

  private static Map<String, Integer> positions(String[] names, int count) {
    Map<String, Integer> positions = new HashMap<>(count * 2);
    for (int i = 0; i < count; i++) {
      positions.put(names[i], i);
    }
    return positions;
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
    return get(name) instanceof JsonObject object ? object : EMPTY;
  }

  public JsonArray array(String name) {
    return get(name) instanceof JsonArray array ? array : JsonArray.EMPTY;
  }

  public String text(String name) {
    return get(name) instanceof Text text ? text.value() : "";
  }

  public long integer(String name, long ifMissing) {
    return get(name) instanceof Int number ? number.value() : ifMissing;
  }

  public boolean flag(String name) {
    return get(name) instanceof Bool bool && bool.value();
  }

  public JsonObject with(String name, Json value) {
    int position = scan(names, names.length, name);
    if (position >= 0 && (values[position] == value || (value instanceof Text && value.equals(values[position])))) {
      return this;
    }
    String[] newNames = names;
    if (position < 0) {
      position = names.length;
      newNames = Arrays.copyOf(names, position + 1);
      newNames[position] = name;
    }
    Json[] newValues = Arrays.copyOf(values, newNames.length);
    newValues[position] = value;
    return new JsonObject(newNames, newValues);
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

  /** Sets the field, or removes it if there is no value. */
  public JsonObject withOptional(String name, @Nullable Json value) {
    return value == null ? without(name) : with(name, value);
  }

  /** Sets the field at the end of {@code path}, making the objects on the way. */
  public JsonObject withPath(Json value, String... path) {
    return withPath(value, path, 0);
  }

  private JsonObject withPath(Json value, String[] path, int level) {
    String name = path[level];
    return with(name, level == path.length - 1 ? value : object(name).withPath(value, path, level + 1));
  }

  public JsonObject without(String name) {
    return scan(names, names.length, name) < 0 ? this : map((field, value) -> field.equals(name) ? null : value);
  }

  /** Each value put through {@code change}, which drops a field by giving null. This object if nothing changes. */
  public JsonObject map(BiFunction<String, Json, @Nullable Json> change) {
    String[] newNames = names;
    Json[] newValues = values;
    int count = 0;
    for (int i = 0; i < names.length; i++) {
      Json value = change.apply(names[i], values[i]);
      if (value != values[i] && newValues == values) {
        newValues = values.clone();
      }
      if (value == null) {
        newNames = newNames == names ? names.clone() : newNames;
        continue;
      }
      if (newNames != names) {
        newNames[count] = names[i];
      }
      if (newValues != values) {
        newValues[count] = value;
      }
      count++;
    }
    if (count < names.length) {
      return new JsonObject(Arrays.copyOf(newNames, count), Arrays.copyOf(newValues, count));
    }
    return newValues == values ? this : new JsonObject(names, newValues);
  }

  /** The same fields, ordered by name. */
  public JsonObject sorted() {
    int inOrder = 1;
    while (inOrder < names.length && names[inOrder - 1].compareTo(names[inOrder]) < 0) {
      inOrder++;
    }
    if (inOrder >= names.length) {
      return this;
    }
    String[] newNames = names.clone();
    Arrays.sort(newNames);
    Json[] newValues = new Json[names.length];
    for (int i = 0; i < names.length; i++) {
      newValues[Arrays.binarySearch(newNames, names[i])] = values[i];
    }
    return new JsonObject(newNames, newValues);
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
  public long weight() {
    if (weight == 0) {
      long sum = 3;
      for (int i = 0; i < names.length; i++) {
        sum += names[i].length() + 3 + values[i].weight();
      }
      weight = (int) Math.min(sum, Integer.MAX_VALUE);
    }
    return weight;
  }

  @Override
  public int depth() {
    if (depth == 0) {
      int deepest = 0;
      for (Json value : values) {
        deepest = Math.max(deepest, value.depth());
      }
      depth = deepest + 1;
    }
    return depth;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof JsonObject that) || that.names.length != names.length) {
      return false;
    }
    for (int i = 0; i < names.length; i++) {
      Json theirs = names[i].equals(that.names[i]) ? that.values[i] : that.get(names[i]);
      if (values[i] != theirs && !values[i].equals(theirs)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      int sum = 0;
      for (int i = 0; i < names.length; i++) {
        sum += names[i].hashCode() ^ values[i].hashCode();
      }
      hash = sum;
    }
    return hash;
  }

  @Override
  public String toString() {
    return JsonCodec.text(this);
  }

  /** Collects fields in order. Putting a name again replaces its value and keeps its place. */
  public static final class Builder {
    private String[] names = new String[6];
    private Json[] values = new Json[6];
    private int count;
    private @Nullable Map<String, Integer> index;

    private Builder() {}

    public boolean has(String name) {
      return find(name) >= 0;
    }

    public Builder put(String name, Json value) {
      int position = find(name);
      if (position < 0) {
        position = count++;
        if (position == names.length) {
          names = Arrays.copyOf(names, position * 2);
          values = Arrays.copyOf(values, position * 2);
        }
        names[position] = name;
        if (index != null) {
          index.put(name, position);
        } else if (count > SCAN_LIMIT) {
          index = positions(names, count);
        }
      }
      values[position] = value;
      return this;
    }

    public Builder put(String name, String value) {
      return put(name, Json.of(value));
    }

    public Builder putAll(JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        put(object.names[i], object.values[i]);
      }
      return this;
    }

    /** Leaves out an empty value, as Kubernetes does for most strings. */
    public Builder putUnlessEmpty(String name, String value) {
      return value.isEmpty() ? this : put(name, value);
    }

    private int find(String name) {
      return index == null ? scan(names, count, name) : index.getOrDefault(name, -1);
    }

    public JsonObject build() {
      return count == 0 ? EMPTY : new JsonObject(Arrays.copyOf(names, count), Arrays.copyOf(values, count));
    }
  }
}
