package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Checks that a CRD's schema is structural, and that its defaults, patterns and rules make sense. */
final class SchemaRules {
  private static final String ROOT = "at the root";
  private static final List<String> TYPES = List.of("array", "boolean", "integer", "number", "object", "string");
  private static final List<String> UNSUPPORTED =
      List.of("id", "$ref", "$schema", "definitions", "dependencies", "patternProperties", "additionalItems");
  private static final Memo<JsonObject, Boolean> VALID = new Memo<>(32, schema -> {
    ValidatedField trial = ValidatedField.root(schema, null);
    root(trial);
    return trial.causes().isEmpty();
  });

  private SchemaRules() {}

  static void validate(ValidatedField schema) {
    if (schema.isPresent() && !VALID.get(schema.object())) {
      root(schema);
    }
  }

  private static void root(ValidatedField schema) {
    ValidatedField type = schema.at("type");
    if (!type.isEmpty() && !type.text().equals("object")) {
      type.invalid("must be object at the root");
    }
    if (schema.at("nullable").isTrue()) {
      schema.at("nullable").forbidden("nullable cannot be true at the root");
    }
    ValidatedField metadata = schema.at("properties").key("metadata");
    JsonObject described = metadata.object().object("properties").without("name").without("generateName");
    if (!described.isEmpty() || !metadata.object().without("type").without("properties").without("default").isEmpty()) {
      metadata.forbidden(
          "must not specify anything other than name and generateName, but metadata is implicitly specified");
    }
    if (schema.has("additionalProperties")) {
      schema.at("additionalProperties").forbidden("must not be used at the root");
    }
    for (String name : List.of("apiVersion", "kind", "metadata")) {
      ValidatedField reserved = schema.at("properties").key(name);
      String wanted = name.equals("metadata") ? "object" : "string";
      if (reserved.isPresent() && !reserved.at("type").text().equals(wanted)) {
        reserved.at("type").invalid("must be " + wanted);
      }
    }
    int known = schema.causes().size();
    walk(schema, ROOT, SchemaRules::keywords);
    if (schema.causes().size() == known) {
      walk(schema, ROOT, SchemaRules::meaning);
      transitions(schema, true);
    }
    if (schema.causes().size() == known) {
      RuleCosts.check(schema);
    }
  }

  private static void walk(ValidatedField node, String place, BiConsumer<ValidatedField, String> visitor) {
    visitor.accept(node, place);
    ValidatedField properties = node.at("properties");
    properties.object().names().forEach(name -> walk(properties.key(name), "for specified object fields", visitor));
    if (node.object().get("items") instanceof JsonObject) {
      walk(node.at("items"), "for specified array items", visitor);
    }
    if (node.object().get("additionalProperties") instanceof JsonObject) {
      walk(node.at("additionalProperties"), "for specified object fields", visitor);
    }
  }

  private static void keywords(ValidatedField node, String place) {
    JsonObject keywords = node.object();
    ValidatedField type = node.at("type");
    if (keywords.flag(Structure.EMBEDDED) && type.isEmpty()) {
      type.required("must be object if x-kubernetes-embedded-resource is true");
    } else if (type.isEmpty() && !keywords.flag(Structure.PRESERVE) && !keywords.flag(Structure.INT_OR_STRING)) {
      type.required("must not be empty " + place);
    } else if (!type.isEmpty() && !TYPES.contains(type.text())) {
      type.unsupported(TYPES);
    }
    if (type.text().equals("null")) {
      type.forbidden("type cannot be set to null, use nullable as an alternative");
    } else if (!type.isEmpty() && !type.text().equals("object")
        && (keywords.flag(Structure.EMBEDDED) || keywords.has("x-kubernetes-map-type"))) {
      type.invalid("must be object if x-kubernetes-embedded-resource or x-kubernetes-map-type is specified");
    }
    if (keywords.get("items") instanceof JsonArray) {
      node.at("items").forbidden("items must be a schema object and not an array");
    } else if (type.text().equals("array") && !node.has("items")) {
      node.at("items").required("must be specified");
    }
    UNSUPPORTED.stream().filter(keywords::has).forEach(name -> node.at(name).forbidden(name + " is not supported"));
    if (keywords.flag("uniqueItems")) {
      node.at("uniqueItems")
          .forbidden("uniqueItems cannot be set to true since the runtime complexity becomes quadratic");
    }
    if (keywords.has("properties") && keywords.has("additionalProperties") && !keywords.flag("additionalProperties")) {
      node.at("additionalProperties").forbidden("additionalProperties and properties are mutual exclusive");
    }
    if (keywords.has(Structure.PRESERVE) && !keywords.flag(Structure.PRESERVE)) {
      node.at(Structure.PRESERVE).invalid("must be true or undefined");
    }
    node.at("x-kubernetes-map-type").oneOf("atomic", "granular");
    listType(node);
    patterns(node, keywords.flag(Structure.INT_OR_STRING));
  }

  private static void patterns(ValidatedField node, boolean intOrString) {
    try {
      if (node.has("pattern")) {
        Patterns.compile(node.at("pattern").text());
      }
    } catch (IllegalArgumentException e) {
      node.at("pattern").invalid("must be a valid regular expression, but isn't: " + e.getMessage());
    }
    Stream.concat(Stream.of("allOf", "anyOf", "oneOf").flatMap(junction -> node.at(junction).items().stream()),
        Stream.of(node.at("not")).filter(ValidatedField::isPresent))
        .forEach(part -> walk(part, "", (inner, place) -> alternative(inner, intOrString)));
  }

  /** An alternative may only restrict values. The one exception spells out int-or-string. */
  private static void alternative(ValidatedField node, boolean intOrString) {
    if (!intOrString) {
      Stream.of("type", "default", "description").filter(node::has)
          .forEach(name -> node.at(name).forbidden("must be empty to be structural"));
    }
    patterns(node, intOrString);
  }

  private static void listType(ValidatedField node) {
    ValidatedField listType = node.at(Structure.LIST_TYPE);
    ValidatedField keys = node.at(Structure.LIST_KEYS);
    ValidatedField items = node.at("items");
    listType.oneOf("atomic", "set", "map");
    if (listType.isPresent() && node.has("type") && !node.at("type").text().equals("array")) {
      node.at("type").invalid("must be array if x-kubernetes-list-type is specified");
    }
    if (listType.text().equals("set") && items.at("type").text().equals("object")
        && !items.at("x-kubernetes-map-type").text().equals("atomic")) {
      items.at("x-kubernetes-map-type").invalid("must be atomic as item of a list with x-kubernetes-list-type=set");
    }
    if (listType.text().equals("set") && items.at(Structure.LIST_TYPE).text().matches("set|map")) {
      items.at(Structure.LIST_TYPE).invalid("must be atomic as item of a list with x-kubernetes-list-type=set");
    }
    if (!listType.text().equals("map")) {
      if (keys.isPresent() && listType.isPresent()) {
        listType.invalid("must be map if x-kubernetes-list-map-keys is non-empty");
      } else if (keys.isPresent()) {
        listType.required("must be map if x-kubernetes-list-map-keys is non-empty");
      }
      return;
    }
    if (keys.isEmpty()) {
      keys.required("must not be empty if x-kubernetes-list-type is map");
    }
    if (items.at("type").text().equals("object")) {
      listKeys(keys, items);
    } else if (items.isPresent()) {
      items.at("type").invalid("must be object if parent array's x-kubernetes-list-type is map");
    }
  }

  private static void listKeys(ValidatedField keys, ValidatedField items) {
    for (ValidatedField key : keys.items()) {
      ValidatedField property = items.at("properties").key(key.text());
      if (property.at("type").text().matches("array|object")) {
        property.at("type").invalid("must be a scalar type if parent array's x-kubernetes-list-type is map");
      }
      if (property.at("nullable").isTrue()) {
        property.at("nullable").forbidden("this property is in x-kubernetes-list-map-keys, so it cannot be nullable");
      }
      if (!property.isPresent()) {
        keys.invalid("entries must all be names of item properties");
      } else if (!property.has("default") && !items.object().array("required").texts().contains(key.text())) {
        property.at("default").required(
            "this property is in x-kubernetes-list-map-keys, so it must have a default or be a required property");
      }
    }
  }

  private static void meaning(ValidatedField node, String place) {
    int known = node.causes().size();
    for (ValidatedField rule : node.at(Structure.RULES).items()) {
      RuleDefinitions.check(rule, new Structure(node.object(), place.equals(ROOT)));
    }
    ValidatedField standard = node.at("default");
    Json value = standard.value();
    if (value != null) {
      Structure structure = new Structure(node.object(), false);
      Trail trail = new Trail();
      try {
        new Pruner(trail, Pruner.Origin.SENT).value(value, structure, null, false);
      } catch (DecodeException e) {
        standard.invalid(String.valueOf(e.getMessage()));
      }
      if (!trail.remarks().isEmpty()) {
        standard.invalid("must not have unknown fields");
      }
      ValueCheck.check(standard, structure);
      if (node.has(Structure.RULES) && node.causes().size() == known) {
        RuleCheck.check(standard, structure);
      }
    }
  }

  /** An item has an earlier value only if its list has keys to find that by. */
  private static void transitions(ValidatedField node, boolean correlatable) {
    if (!correlatable) {
      node.at(Structure.RULES).items().forEach(RuleDefinitions::refuseTransition);
    }
    ValidatedField properties = node.at("properties");
    properties.object().names().forEach(name -> transitions(properties.key(name), correlatable));
    if (node.has("additionalProperties")) {
      transitions(node.at("additionalProperties"), correlatable);
    }
    if (node.has("items")) {
      transitions(node.at("items"), correlatable && node.has(Structure.LIST_KEYS));
    }
  }
}
