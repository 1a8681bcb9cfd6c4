package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;

/** The keys that a mapping may have, each with a JSON Schema for its value. Readers refuse any other. */
record Keys(JsonObject properties, List<String> required) {
  static final Keys NONE = new Keys(JsonObject.EMPTY, List.of());

  Keys optional(String key, JsonObject schema, String description) {
    // An empty value counts as left out.
    return new Keys(properties.with(key, described(Types.anyOf(schema, Types.NULL), description)), required);
  }

  Keys required(String key, JsonObject schema, String description) {
    return new Keys(properties.with(key, described(schema, description)),
        Stream.concat(required.stream(), Stream.of(key)).toList());
  }

  private static JsonObject described(JsonObject schema, String description) {
    return description.isEmpty() ? schema : schema.with("description", description);
  }

  Keys and(Keys more) {
    return new Keys(JsonObject.builder().putAll(properties).putAll(more.properties).build(),
        Stream.concat(required.stream(), more.required.stream()).toList());
  }

  List<String> names() {
    return properties.names();
  }

  JsonObject schema() {
    return Types.OBJECT.with("properties", properties).with("additionalProperties", false).withOptional("required",
        required.isEmpty() ? null : JsonArray.ofTexts(required));
  }
}
