package dev.kubesim.apiserver.internal.discovery;

import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The {@code components.schemas} of one document: some kinds, and all the types that they refer to. */
final class OpenApiSchemas {
  private static final List<String> FACTS = List.of("listType", "listKeys", "mapType", "patchStrategy", "mergeKey");
  private static final List<String> EXTENSIONS =
      List.of("list-type", "list-map-keys", "map-type", "patch-strategy", "patch-merge-key");

  private final Map<String, JsonObject> schemas = new TreeMap<>();

  JsonObject all() {
    return JsonObject.copyOf(schemas);
  }

  /** Adds a kind's schema with some more keywords, and gives a reference to it. */
  JsonObject add(Resource resource, JsonObject more) {
    String name = resource.codec().schema().name();
    if (resource.isCustom()) {
      List<String> parts = new ArrayList<>(List.of(resource.type().group().split("\\.", -1)));
      Collections.reverse(parts);
      name = String.join(".", parts) + "." + resource.type().version() + "." + resource.type().kind();
      JsonObject text = typed("string", "");
      schemas.put(name, resource.definition().object("schema").object("openAPIV3Schema")
          .withPath(text, "properties", "apiVersion").withPath(text, "properties", "kind")
          .withPath(field(JsonObject.EMPTY.with("ref", BuiltinSchemas.OBJECT_META)), "properties", "metadata"));
    }
    JsonObject reference = refer(name);
    schemas.merge(name, more, MergePatch::apply);
    return reference;
  }

  private JsonObject refer(String name) {
    // The empty entry ends the recursion of a type that contains itself.
    if (schemas.putIfAbsent(name, JsonObject.EMPTY) == null) {
      JsonObject facts = BuiltinSchemas.facts(name);
      JsonObject fields = facts.object("fields");
      List<String> required = fields.names().stream().filter(field -> fields.object(field).flag("required")).toList();
      schemas.put(name, extended(typed("object", ""), facts)
          .withOptional("required", required.isEmpty() ? null : JsonArray.ofTexts(required))
          .with("properties", fields.map((field, about) -> field(fields.object(field)))));
    }
    return JsonObject.EMPTY.with("$ref", "#/components/schemas/" + name);
  }

  private JsonObject field(JsonObject facts) {
    String type = facts.text("type");
    JsonObject schema = switch (type) {
      case "" -> JsonObject.EMPTY.with("allOf", JsonArray.of(refer(facts.text("ref"))));
      case "list" -> typed("array", "").with("items", field(facts.object("of")));
      case "map" -> typed("object", "").with("additionalProperties", field(facts.object("of")));
      case "int32", "int64" -> typed("integer", type);
      case "double" -> typed("number", type);
      case "byte" -> typed("string", type);
      case "time", "microTime" -> typed("string", "date-time");
      case "quantity" -> named("io.k8s.apimachinery.pkg.api.resource.Quantity",
          JsonObject.EMPTY.with("oneOf", JsonArray.of(typed("string", ""), typed("number", ""))));
      case "intOrString" ->
        named("io.k8s.apimachinery.pkg.util.intstr.IntOrString",
            typed("", "int-or-string").with("oneOf", JsonArray.of(typed("integer", ""), typed("string", ""))));
      case "raw" -> typed("object", "");
      case "any", "schemaOrOther" -> JsonObject.EMPTY;
      default -> typed(type, "");
    };
    return extended(schema, facts).withOptional("enum", facts.get("enum")).withOptional("default",
        facts.get("default"));
  }

  /** kubectl shows a type with several forms by the name that it is referred to by. */
  private JsonObject named(String name, JsonObject schema) {
    schemas.put(name, schema);
    return JsonObject.EMPTY.with("allOf", JsonArray.of(refer(name)));
  }

  private static JsonObject typed(String type, String format) {
    return JsonObject.builder().putUnlessEmpty("type", type).putUnlessEmpty("format", format).build();
  }

  private static JsonObject extended(JsonObject schema, JsonObject facts) {
    JsonObject result = schema;
    for (int i = 0; i < FACTS.size(); i++) {
      result = result.withOptional("x-kubernetes-" + EXTENSIONS.get(i), facts.get(FACTS.get(i)));
    }
    return result;
  }
}
