package dev.kubesim.engine.internal.draw;

import com.github.curiousoddman.rgxgen.RgxGen;
import com.github.curiousoddman.rgxgen.config.RgxGenOption;
import com.github.curiousoddman.rgxgen.config.RgxGenProperties;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * Values that fit an OpenAPI schema's types, bounds, enumerations and patterns. Each comes from a series of draws,
 * of which smaller ones give simpler values. CEL rules and {@code oneOf} are left to whoever tries it on a server.
 */
public final class SchemaValues {
  /** Numbers often count Pods, so they stay small. */
  private static final int NUMBERS = 8;
  private static final int MORE_ITEMS = 3;
  private static final List<String> WORDS = List.of("a", "b", "blue", "green-2", "x9");
  private static final Map<String, List<String>> FORMATS = Map.of(
      "date-time", List.of("2030-01-01T00:00:00Z", "2031-06-30T12:30:00Z"), "date", List.of("2030-01-01", "2031-06-30"),
      "duration", List.of("1s", "5m"), "byte", List.of("YQ==", "Yg=="),
      "uri", List.of("https://a.example", "https://b.example/c"), "email", List.of("a@a.example", "b@b.example"),
      "ipv4", List.of("192.0.2.1", "192.0.2.2"), "ipv6", List.of("2001:db8::1", "2001:db8::2"),
      "cidr", List.of("192.0.2.0/24", "198.51.100.0/24"),
      "uuid", List.of("00000000-0000-4000-8000-000000000001", "00000000-0000-4000-8000-000000000002"));

  private final IntUnaryOperator draws;

  /** {@code draws} is given a bound, and answers with a number from 0 to just below it. */
  public SchemaValues(IntUnaryOperator draws) {
    this.draws = draws;
  }

  /** The schema of a CRD's {@code spec} in one of its versions; empty if it has none. */
  public static JsonObject specOf(JsonObject definition, String version) {
    return definition.object("spec").array("versions").objects().stream().filter(it -> it.text("name").equals(version))
        .map(it -> it.object("schema").object("openAPIV3Schema").object("properties").object("spec")).findFirst()
        .orElse(JsonObject.EMPTY);
  }

  public Json of(JsonObject schema) {
    if (!schema.array("enum").isEmpty()) {
      return oneOf(schema.array("enum").items());
    }
    return switch (schema.text("type")) {
      case "object" -> object(schema);
      case "array" -> array(schema);
      case "string" -> Json.of(text(schema));
      case "boolean" -> Json.of(draws.applyAsInt(2) == 1);
      case "number" -> number(schema);
      default -> integer(schema);
    };
  }

  private <T> T oneOf(List<T> options) {
    return options.get(draws.applyAsInt(options.size()));
  }

  private JsonObject object(JsonObject schema) {
    List<String> required = schema.array("required").texts();
    JsonObject.Builder fields = JsonObject.builder();
    JsonObject properties = schema.object("properties").sorted();
    for (String name : properties.names()) {
      if (required.contains(name) || draws.applyAsInt(2) == 1) {
        fields.put(name, of(properties.object(name)));
      }
    }
    if (schema.get("additionalProperties") instanceof JsonObject values) {
      int size = size(schema, "minProperties", "maxProperties");
      for (int i = 0; i < size; i++) {
        fields.put("key" + i, of(values));
      }
    }
    return fields.build();
  }

  private JsonArray array(JsonObject schema) {
    Stream<Json> items = Stream.generate(() -> of(schema.object("items"))).limit(size(schema, "minItems", "maxItems"));
    return JsonArray.copyOf((schema.has("x-kubernetes-list-type") ? items.distinct() : items).toList());
  }

  private int size(JsonObject schema, String least, String most) {
    long from = schema.integer(least, 0);
    return (int) from + draws.applyAsInt(Math.clamp(schema.integer(most, Integer.MAX_VALUE) - from + 1, 1, MORE_ITEMS));
  }

  private String text(JsonObject schema) {
    if (FORMATS.containsKey(schema.text("format"))) {
      return oneOf(Objects.requireNonNull(FORMATS.get(schema.text("format"))));
    }
    if (schema.has("pattern")) {
      return matching(schema.text("pattern"));
    }
    String word = oneOf(WORDS);
    String padded = word + "a".repeat(Math.clamp(schema.integer("minLength", 0) - word.length(), 0, 1 << 20));
    return padded.substring(0, Math.clamp(schema.integer("maxLength", Integer.MAX_VALUE), 0, padded.length()));
  }

  private String matching(String pattern) {
    var settings = new RgxGenProperties();
    RgxGenOption.INFINITE_PATTERN_REPETITION.setInProperties(settings, MORE_ITEMS);
    return RgxGen.parse(settings, pattern)
        .generate(new Random(Choices.scramble(draws.applyAsInt(NUMBERS))));
  }

  private Json integer(JsonObject schema) {
    long step = Math.max(1, schema.integer("multipleOf", 1));
    double least = bound(schema, "minimum", Double.NEGATIVE_INFINITY) / (double) step;
    double most = bound(schema, "maximum", Double.POSITIVE_INFINITY) / (double) step;
    double lowest = schema.flag("exclusiveMinimum") ? Math.floor(least) + 1 : Math.ceil(least);
    double highest = schema.flag("exclusiveMaximum") ? Math.ceil(most) - 1 : Math.floor(most);
    double from = Math.max(lowest, Math.min(0, highest - NUMBERS + 1));
    return Json.of(step * ((long) from + draws.applyAsInt((int) Math.clamp(highest - from + 1, 1, NUMBERS))));
  }

  private Json number(JsonObject schema) {
    double least = bound(schema, "minimum", Math.min(0, bound(schema, "maximum", NUMBERS) - NUMBERS));
    double span = Math.min(bound(schema, "maximum", least + NUMBERS) - least, NUMBERS);
    double value = least + span * (1 + draws.applyAsInt(NUMBERS - 1)) / NUMBERS;
    return value == Math.rint(value) ? Json.of((long) value) : new Json.Real(value);
  }

  private static double bound(JsonObject schema, String keyword, double otherwise) {
    return switch (schema.get(keyword)) {
      case Json.Int(long value) -> (double) value;
      case Json.Real(double value) -> value;
      case null, default -> otherwise;
    };
  }
}
