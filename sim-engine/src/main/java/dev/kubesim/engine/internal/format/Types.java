package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.internal.syntax.GoDuration;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;

/** JSON Schemas for the values that {@link Value} can be asked for. */
final class Types {
  static final JsonObject NULL = type("null");
  static final JsonObject OBJECT = type("object");
  static final JsonObject FLAG = type("boolean");
  static final JsonObject COUNT = range(0, Integer.MAX_VALUE);
  /** Any scalar is taken as it was written. */
  static final JsonObject TEXT =
      JsonObject.EMPTY.with("type", JsonArray.ofTexts(List.of("string", "number", "boolean")));
  static final JsonObject TEXTS = listOf(TEXT);
  static final JsonObject TEXT_MAP = mapOf(anyOf(TEXT, NULL));
  static final JsonObject DURATION =
      anyOf(type("string").with("pattern", "^(0|(" + GoDuration.PART + ")+)$"), JsonObject.EMPTY.with("const", 0));
  static final JsonObject MANIFESTS = anyOf(TEXT, OBJECT, type("array"));

  private Types() {}

  private static JsonObject type(String name) {
    return JsonObject.EMPTY.with("type", name);
  }

  static JsonObject range(int least, int most) {
    return type("integer").with("minimum", least).with("maximum", most);
  }

  static JsonObject listOf(JsonObject items) {
    return type("array").with("items", items);
  }

  static JsonObject mapOf(JsonObject values) {
    return OBJECT.with("additionalProperties", values);
  }

  static JsonObject choice(Stream<String> names) {
    return JsonObject.EMPTY.with("enum", JsonArray.ofTexts(names.toList()));
  }

  static JsonObject anyOf(JsonObject... schemas) {
    return JsonObject.EMPTY.with("anyOf", JsonArray.of(schemas));
  }

  /** For a mapping that needs exactly one of some keys. */
  static JsonObject withOneOf(Keys keys, List<String> forms) {
    return keys.schema().with("oneOf", JsonArray.copyOf(
        forms.stream().map(form -> JsonObject.EMPTY.with("required", JsonArray.of(Json.of(form)))).toList()));
  }
}
