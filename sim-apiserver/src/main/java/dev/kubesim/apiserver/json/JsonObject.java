package dev.kubesim.apiserver.json;

import java.util.Arrays;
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
  public static final JsonObject EMPTY = new JsonObject(new Object[0]);

  /** Up to this many fields, a scan beats a hash table. Nearly every object is that small. */
  private static final int SCAN_LIMIT = 24;

  /** Each name and then its value. Reading a field is mostly waiting for memory, and one array is one wait. */
  private final Object[] slots;
  private volatile @Nullable Map<String, Integer> index;
  private volatile byte @Nullable [] bytes;
  private int hash;
  private int weight;
  private char depth;
  private byte scans;
  private boolean wasWritten;

  private JsonObject(Object[] slots) {
    this.slots = slots;
  }

  /** An object with the map's entries, in its order. Later changes to the map have no effect on it. */
  public static JsonObject copyOf(Map<String, ? extends Json> fields) {
    Builder builder = new Builder();
    fields.forEach(builder::put);
    return builder.build();
  }

  /** An empty builder, which is cheaper than a chain of {@code with} for many fields. */
  public static Builder builder() {
    return new Builder();
  }

  /** A read-only view. */
  public Map<String, Json> fields() {
    return new FieldsView(this);
  }

  public List<String> names() {
    String[] names = new String[size()];
    Arrays.setAll(names, this::nameAt);
    return List.of(names);
  }

  /** The number of fields. */
  public int size() {
    return slots.length / 2;
  }

  /** The name of the field at a position, from 0 to below {@link #size}. */
  public String nameAt(int position) {
    return (String) slots[2 * position];
  }

  /** The value of the field at a position, from 0 to below {@link #size}. */
  public Json valueAt(int position) {
    return (Json) slots[2 * position + 1];
  }

  /** Whether it has no fields. */
  public boolean isEmpty() {
    return slots.length == 0;
  }

  /** Whether it has the field, even with JSON's null as its value. */
  public boolean has(String name) {
    return find(name) != null;
  }

  /** The field's value, or null if there is no such field. */
  public @Nullable Json get(String name) {
    return (Json) find(name);
  }

  private @Nullable Object find(String name) {
    int slot;
    if (size() <= SCAN_LIMIT || (index == null && ++scans < SCAN_LIMIT)) {
      slot = scan(slots, slots.length, name);
    } else {
      Map<String, Integer> known = index;
      if (known == null) {
        known = index(slots, slots.length);
        index = known;
      }
      slot = known.getOrDefault(name, -1);
    }
    return slot < 0 ? null : slots[slot];
  }

  /** The slot of the name's value, or -1. */
  private static int scan(Object[] slots, int used, String name) {
    int wanted = name.hashCode();
    for (int i = 0; i < used; i += 2) {
      if (slots[i] == name || (((String) slots[i]).hashCode() == wanted && name.equals(slots[i]))) {
        return i + 1;
      }
    }
    return -1;
  }

  private static Map<String, Integer> index(Object[] slots, int used) {
    Map<String, Integer> index = new HashMap<>(used);
    for (int i = 0; i < used; i += 2) {
      index.put((String) slots[i], i + 1);
    }
    return index;
  }

  /** The value at the end of a chain of fields, if they all exist. */
  public @Nullable Json at(String... path) {
    Json value = this;
    for (String name : path) {
      value = value instanceof JsonObject object ? object.get(name) : null;
    }
    return value;
  }

  /** The field as an object, or else an empty one. */
  public JsonObject object(String name) {
    return find(name) instanceof JsonObject object ? object : EMPTY;
  }

  /** The field as an array, or else an empty one. */
  public JsonArray array(String name) {
    return find(name) instanceof JsonArray array ? array : JsonArray.EMPTY;
  }

  /** The field as a string, or else the empty string. */
  public String text(String name) {
    return find(name) instanceof Text text ? text.value() : "";
  }

  /** The field as a whole number, or else {@code ifMissing}. */
  public long integer(String name, long ifMissing) {
    return find(name) instanceof Int number ? number.value() : ifMissing;
  }

  /** Whether the field is there and is true. */
  public boolean flag(String name) {
    return find(name) instanceof Bool bool && bool.value();
  }

  /** An object with the field set. A field that was there keeps its place, and a new one comes last. */
  public JsonObject with(String name, Json value) {
    int slot = scan(slots, slots.length, name);
    if (slot >= 0 && (slots[slot] == value || (value instanceof Text && value.equals(slots[slot])))) {
      return this;
    }
    Object[] changed = new Object[slot < 0 ? slots.length + 2 : slots.length];
    System.arraycopy(slots, 0, changed, 0, slots.length);
    if (slot < 0) {
      slot = slots.length + 1;
      changed[slot - 1] = name;
    }
    changed[slot] = value;
    return new JsonObject(changed);
  }

  /** As {@link #with(String, Json)}, for a string. */
  public JsonObject with(String name, String value) {
    return with(name, Json.of(value));
  }

  /** As {@link #with(String, Json)}, for a whole number. */
  public JsonObject with(String name, long value) {
    return with(name, Json.of(value));
  }

  /** As {@link #with(String, Json)}, for true or false. */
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

  /** An object that lacks the field. It is this one if there was no such field. */
  public JsonObject without(String name) {
    int slot = scan(slots, slots.length, name);
    if (slot < 0) {
      return this;
    }
    Object[] fewer = new Object[slots.length - 2];
    System.arraycopy(slots, 0, fewer, 0, slot - 1);
    System.arraycopy(slots, slot + 1, fewer, slot - 1, slots.length - slot - 1);
    return new JsonObject(fewer);
  }

  /** Each value put through {@code change}, which drops a field by giving null. This object if nothing changes. */
  public JsonObject map(BiFunction<String, Json, @Nullable Json> change) {
    Object[] changed = slots;
    int used = 0;
    for (int i = 0; i < slots.length; i += 2) {
      Json value = change.apply((String) slots[i], (Json) slots[i + 1]);
      if (value != slots[i + 1] && changed == slots) {
        changed = new Object[slots.length];
        System.arraycopy(slots, 0, changed, 0, i);
      }
      if (value != null) {
        if (changed != slots) {
          changed[used] = slots[i];
          changed[used + 1] = value;
        }
        used += 2;
      }
    }
    return changed == slots ? this : new JsonObject(used < slots.length ? Arrays.copyOf(changed, used) : changed);
  }

  /** The same fields, ordered by name. */
  public JsonObject sorted() {
    int inOrder = 1;
    while (inOrder < size() && nameAt(inOrder - 1).compareTo(nameAt(inOrder)) < 0) {
      inOrder++;
    }
    if (inOrder >= size()) {
      return this;
    }
    String[] names = new String[size()];
    Arrays.setAll(names, this::nameAt);
    Arrays.sort(names);
    Object[] ordered = new Object[slots.length];
    for (int i = 0; i < names.length; i++) {
      System.arraycopy(slots, 2 * i, ordered, 2 * Arrays.binarySearch(names, nameAt(i)), 2);
    }
    return new JsonObject(ordered);
  }

  @Override
  public byte[] toBytes() {
    byte[] written = bytes;
    if (written == null) {
      written = JsonCodec.write(this, true);
      bytes = written;
    }
    return written;
  }

  /** Its bytes as a part of another value, if it keeps them. It may from the second time that it is asked. */
  byte @Nullable [] keptBytes(boolean mayKeep) {
    if (bytes == null && wasWritten && mayKeep) {
      bytes = JsonCodec.write(this, false);
    }
    wasWritten = true;
    return bytes;
  }

  @Override
  public long weight() {
    if (weight == 0) {
      long sum = 3;
      for (int i = 0; i < size(); i++) {
        sum += nameAt(i).length() + 3 + valueAt(i).weight();
      }
      weight = (int) Math.min(sum, Integer.MAX_VALUE);
    }
    return weight;
  }

  @Override
  public int depth() {
    if (depth == 0) {
      int deepest = 0;
      for (int i = 0; i < size(); i++) {
        deepest = Math.max(deepest, valueAt(i).depth());
      }
      depth = (char) Math.min(deepest + 1, Character.MAX_VALUE);
    }
    return depth;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (this == other) {
      return true;
    }
    if (!(other instanceof JsonObject that) || that.slots.length != slots.length) {
      return false;
    }
    for (int i = 0; i < slots.length; i += 2) {
      Object theirs = slots[i] == that.slots[i] ? that.slots[i + 1] : that.find((String) slots[i]);
      if (slots[i + 1] != theirs && !slots[i + 1].equals(theirs)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      int sum = 0;
      for (int i = 0; i < size(); i++) {
        // The server works the owners of fields out when they are read, and a hash is no reason to.
        sum += nameAt(i).hashCode() ^ (nameAt(i).equals("managedFields") ? 0 : slots[2 * i + 1].hashCode());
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
    private Object[] slots = new Object[12];
    private int used;
    private @Nullable Map<String, Integer> index;

    private Builder() {}

    /** Whether the field has been put. */
    public boolean has(String name) {
      return find(name) >= 0;
    }

    /** Sets a field. One that was put before keeps its place. */
    public Builder put(String name, Json value) {
      int slot = find(name);
      if (slot < 0) {
        if (used == slots.length) {
          slots = Arrays.copyOf(slots, used * 2);
        }
        slots[used++] = name;
        slot = used++;
        if (index != null) {
          index.put(name, slot);
        } else if (used > 2 * SCAN_LIMIT) {
          index = index(slots, used);
        }
      }
      slots[slot] = value;
      return this;
    }

    /** As {@link #put(String, Json)}, for a string. */
    public Builder put(String name, String value) {
      return put(name, Json.of(value));
    }

    /** Puts every field of the object, in order. */
    public Builder putAll(JsonObject object) {
      for (int i = 0; i < object.size(); i++) {
        put(object.nameAt(i), object.valueAt(i));
      }
      return this;
    }

    /** Leaves out an empty value, as Kubernetes does for most strings. */
    public Builder putUnlessEmpty(String name, String value) {
      return value.isEmpty() ? this : put(name, value);
    }

    private int find(String name) {
      return index == null ? scan(slots, used, name) : index.getOrDefault(name, -1);
    }

    /** The fields that have been put so far. Later puts have no effect on the result. */
    public JsonObject build() {
      return used == 0 ? EMPTY : new JsonObject(Arrays.copyOf(slots, used));
    }
  }
}
