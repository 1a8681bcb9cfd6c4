package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.Property;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One node of a CRD's structural schema. Immutable, and shared between servers. */
final class Structure {
  static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
  static final String EMBEDDED = "x-kubernetes-embedded-resource";
  static final String INT_OR_STRING = "x-kubernetes-int-or-string";
  static final String LIST_TYPE = "x-kubernetes-list-type";
  static final String LIST_KEYS = "x-kubernetes-list-map-keys";
  static final String RULES = "x-kubernetes-validations";

  private final JsonObject keywords;
  private final boolean resource;
  private final Map<String, Structure> properties = new LinkedHashMap<>();
  private final @Nullable Structure element;
  private final Map<String, List<Structure>> alternatives = new LinkedHashMap<>();
  private final boolean anyRules;

  /** {@code root} marks the schema of a whole object, whose {@code metadata} is not the CRD's to describe. */
  Structure(JsonObject keywords, boolean root) {
    this.keywords = keywords;
    resource = root || keywords.flag(EMBEDDED);
    JsonObject declared = keywords.object("properties");
    declared.names().forEach(name -> properties.put(name, new Structure(declared.object(name), false)));
    Json others = keywords.has("items") ? keywords.get("items") : keywords.get("additionalProperties");
    if (others instanceof JsonObject schema) {
      element = new Structure(schema, false);
    } else {
      element =
          keywords.flag("additionalProperties") ? new Structure(JsonObject.EMPTY.with("nullable", true), false) : null;
    }
    for (String junction : List.of("allOf", "anyOf", "oneOf", "not")) {
      if (keywords.has(junction)) {
        List<JsonObject> parts =
            junction.equals("not") ? List.of(keywords.object("not")) : keywords.array(junction).objects();
        alternatives.put(junction, parts.stream().map(part -> new Structure(part, false)).toList());
      }
    }
    anyRules = keywords.has(RULES) || (element != null && element.anyRules)
        || properties.values().stream().anyMatch(Structure::hasRules);
  }

  JsonObject keywords() {
    return keywords;
  }

  String type() {
    return keywords.text("type");
  }

  boolean isResource() {
    return resource;
  }

  /** Whether there is a CEL rule here or below. */
  boolean hasRules() {
    return anyRules;
  }

  Map<String, Structure> properties() {
    return properties;
  }

  /** The schema of a list's items or of a map's values. */
  @Nullable
  Structure element() {
    return element;
  }

  @Nullable
  Structure field(String name) {
    return properties.getOrDefault(name, element);
  }

  /** The parts of {@code allOf}, {@code anyOf}, {@code oneOf} and {@code not}, by those names. */
  Map<String, List<Structure>> alternatives() {
    return alternatives;
  }

  /** What identifies an item of a list of type {@code map}. */
  Json keyOf(Json item) {
    List<String> keys = keywords.array(LIST_KEYS).texts();
    return item instanceof JsonObject object && !keys.isEmpty()
        ? object.map((name, value) -> keys.contains(name) ? value : null)
        : item;
  }

  /** A list's items, each with what it was before. Only in a list of type {@code map} can that be told. */
  List<ValidatedField> correlatedItems(ValidatedField list) {
    if (!keywords.has(LIST_KEYS) || !(list.old() instanceof JsonArray old)) {
      return list.items();
    }
    Map<Json, Json> before = new HashMap<>();
    old.items().forEach(item -> before.putIfAbsent(keyOf(item), item));
    return list.items().stream().map(item -> item.formerly(before.get(keyOf(item.object())))).toList();
  }

  /** {@code old} with its sets and keyed lists in the order that they have now, since CEL's equality ignores it. */
  Json inOrderOf(@Nullable Json now, Json old) {
    if (now instanceof JsonObject current && old instanceof JsonObject before) {
      return before.map((name, value) -> {
        Structure field = field(name);
        return field == null ? value : field.inOrderOf(current.get(name), value);
      });
    }
    if (!(now instanceof JsonArray current) || !(old instanceof JsonArray before)
        || !keywords.text(LIST_TYPE).matches("set|map")) {
      return old;
    }
    Map<Json, Json> byKey = new HashMap<>();
    before.items().forEach(item -> byKey.put(keyOf(item), item));
    if (current.size() != before.size()
        || !byKey.keySet().equals(current.items().stream().map(this::keyOf).collect(Collectors.toSet()))) {
      return old;
    }
    return current
        .map(item -> Objects.requireNonNullElse(element, this).inOrderOf(item, byKey.getOrDefault(keyOf(item), item)));
  }

  /** The shape that field ownership works from. */
  Schema toSchema() {
    return switch (type()) {
      case "object" -> objectSchema();
      case "array" -> Schema.list(element == null ? Schema.ANY : element.toSchema(),
          !keywords.text(LIST_TYPE).equals("map") && !keywords.text(LIST_TYPE).equals("set"),
          keywords.array(LIST_KEYS).texts());
      case "string" -> Schema.scalar(Schema.Type.STRING);
      case "integer", "number" -> Schema.scalar(Schema.Type.DOUBLE);
      case "boolean" -> Schema.scalar(Schema.Type.BOOLEAN);
      default -> resource || !properties.isEmpty() ? objectSchema() : Schema.ANY;
    };
  }

  private Schema objectSchema() {
    Map<String, Property> fields = new LinkedHashMap<>();
    properties
        .forEach((name, field) -> fields.put(name, Property.of(name, field.toSchema(), field.keywords.get("default"))));
    if (resource) {
      List.of("apiVersion", "kind")
          .forEach(name -> fields.put(name, Property.of(name, Schema.scalar(Schema.Type.STRING), null)));
      fields.put("metadata", Property.of("metadata", BuiltinSchemas.named(BuiltinSchemas.OBJECT_META), null));
    }
    Schema others = keywords.flag(PRESERVE) || fields.isEmpty() ? Schema.ANY : null;
    return Schema.object("", fields, element == null ? others : element.toSchema(),
        keywords.text("x-kubernetes-map-type").equals("atomic"));
  }
}
