package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The shape of a value, as far as decoding, patching and field ownership need it. Immutable, and widely shared. */
public final class Schema {
  /** Anything at all. Its objects merge field by field and its lists are atomic. */
  public static final Schema ANY = scalar(Type.ANY);

  /** What comes before the name of a field in {@code managedFields}. */
  public static final String FIELD_STEP = "f:";

  /** What a value is. {@code RAW} is any JSON, owned and replaced as a whole. */
  public enum Type {
    OBJECT, LIST, STRING, BYTES, INT32, INT64, DOUBLE, BOOLEAN, QUANTITY, TIME, MICRO_TIME, INT_OR_STRING, RAW, ANY,
    SCHEMA_OR_OTHER
  }

  private final String name;
  private final Type type;
  private final Map<String, Property> properties;
  private final List<Property> alwaysWritten;
  private final @Nullable Schema element;
  private final boolean atomic;
  private final List<String> listKeys;

  private Schema(String name, Type type, Map<String, Property> properties, @Nullable Schema element, boolean atomic,
      List<String> listKeys) {
    this.name = name;
    this.type = type;
    this.properties = properties;
    this.alwaysWritten = properties.values().stream().filter(Property::isAlwaysWritten).toList();
    this.element = element;
    this.atomic = atomic;
    this.listKeys = listKeys;
  }

  public static Schema scalar(Type type) {
    return new Schema("", type, Map.of(), null, type != Type.ANY, List.of());
  }

  /** An object with these fields and, if {@code others} is given, any more of that shape. */
  public static Schema object(String name, Map<String, Property> properties, @Nullable Schema others, boolean atomic) {
    return new Schema(name, Type.OBJECT, properties, others, atomic, List.of());
  }

  /** A list that is atomic, or merged by {@code keys}, or with none of those a set. */
  public static Schema list(Schema items, boolean atomic, List<String> keys) {
    return new Schema("", Type.LIST, Map.of(), items, atomic, keys);
  }

  Schema withAtomic(boolean whole) {
    return new Schema(name, type, properties, element, whole, listKeys);
  }

  /** The OpenAPI name of a built-in struct; otherwise empty. */
  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  public Map<String, Property> properties() {
    return properties;
  }

  List<Property> alwaysWritten() {
    return alwaysWritten;
  }

  /** The shape of a list's items, or of an object's undeclared fields. */
  public Schema element() {
    return element == null ? ANY : element;
  }

  /** Whether an object may have undeclared fields, as a map does. */
  public boolean isOpen() {
    return element != null || type == Type.ANY;
  }

  public Schema field(String field) {
    Property property = properties.get(field);
    return property == null ? element() : property.schema();
  }

  /** The fields that a value at {@code path} may have, where a list stands for its items; empty if it may have any. */
  public Optional<Set<String>> fieldsAt(List<String> path) {
    if (type == Type.LIST) {
      return element().fieldsAt(path);
    }
    if (type == Type.ANY || type == Type.RAW || type == Type.SCHEMA_OR_OTHER) {
      return Optional.empty();
    }
    if (!path.isEmpty()) {
      return field(path.get(0)).fieldsAt(path.subList(1, path.size()));
    }
    return isOpen() ? Optional.empty() : Optional.of(properties.keySet());
  }

  /** A field's key in {@code managedFields}. All objects share that of a declared field. */
  public String step(String field) {
    Property property = properties.get(field);
    return property == null ? FIELD_STEP + field : property.step();
  }

  public List<String> listKeys() {
    return listKeys;
  }

  /** Whether the parts of {@code value} are merged and owned one by one. */
  public boolean isGranular(@Nullable Json value) {
    return !atomic
        && (value instanceof JsonObject ? type != Type.LIST : value instanceof JsonArray && type == Type.LIST);
  }
}
