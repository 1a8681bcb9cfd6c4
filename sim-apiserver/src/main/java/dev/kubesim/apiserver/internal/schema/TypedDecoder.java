package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.apiserver.internal.syntax.JsonPath;
import dev.kubesim.apiserver.internal.syntax.Numbers;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.internal.syntax.Recent;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Does to JSON what a trip through a Go struct does: drops unknown and empty fields, writes zero structs, and makes
 * times and quantities canonical. Each struct then gets its defaults.
 */
@SuppressWarnings("ReferenceEquality") // A part shared with an object already decoded needs no second look.
public final class TypedDecoder {
  private static final Instant ZERO_TIME = Instant.ofEpochSecond(-62_135_596_800L);
  private static final Json NO_TEXT = Json.of("");
  private static final Json ZERO = Json.of(0);
  /** Parsing is slow, and most times are those of the last few seconds. */
  private static final Recent<Json> CANONICAL_TIMES = new Recent<>(64);

  private final Map<String, UnaryOperator<JsonObject>> defaults;
  private final Trail trail;
  /** The name of the innermost struct that is being decoded. */
  private String within = "";

  /** Takes each struct's defaulting by the name of its schema. */
  public TypedDecoder(Map<String, UnaryOperator<JsonObject>> defaults, Trail trail) {
    this.defaults = defaults;
    this.trail = trail;
  }

  /** Decodes with no defaults, and in silence about unknown fields. */
  public static JsonObject plain(JsonObject object, Schema schema) {
    return new TypedDecoder(Map.of(), new Trail()).struct(object, schema, JsonObject.EMPTY);
  }

  /**
   * Throws {@link DecodeException} if a value has the wrong type.
   *
   * @param known an earlier result for the same schema, whose parts {@code object} may share
   */
  public JsonObject struct(JsonObject object, Schema schema, JsonObject known) {
    trail.spend(5);
    String outer = within;
    within = schema.name();
    JsonObject decoded = object.map((name, value) -> {
      Property property = schema.properties().get(name);
      if (property == null) {
        trail.unknown(name);
        return null;
      }
      Json before = known.get(name);
      return value == before ? value : field(property, value, before);
    });
    within = outer;
    for (Property property : schema.alwaysWritten()) {
      if (!decoded.has(property.name())) {
        decoded = decoded.with(property.name(), property.isPointer() ? Json.Null.INSTANCE : zero(property.schema()));
      }
    }
    UnaryOperator<JsonObject> defaulting = defaults.get(schema.name());
    return defaulting == null ? decoded : defaulting.apply(decoded);
  }

  private @Nullable Json field(Property property, Json value, @Nullable Json known) {
    if (value instanceof Json.Null) {
      return null;
    }
    trail.enter(property.name());
    Json decoded = value(value, property.schema(), known);
    trail.leave();
    if (property.isPointer()) {
      return decoded instanceof Json.Null ? null : decoded;
    }
    boolean empty = decoded instanceof Json.Text text ? text.value().isEmpty() : isZero(decoded, property.schema());
    // An empty list or map that Go always writes comes back from storage as null.
    return empty && (!property.isAlwaysWritten() || decoded.depth() > 0) ? null : decoded;
  }

  private static boolean isZero(Json value, Schema schema) {
    return value instanceof Json.Null || value.equals(ZERO) || value.equals(Json.of(false))
        || (value instanceof JsonArray list && list.isEmpty())
        || (value instanceof JsonObject map && map.isEmpty() && schema.isOpen());
  }

  private Json zero(Schema schema) {
    return switch (schema.type()) {
      case OBJECT -> schema.isOpen() ? Json.Null.INSTANCE : struct(JsonObject.EMPTY, schema, JsonObject.EMPTY);
      case STRING -> NO_TEXT;
      case INT32, INT64, DOUBLE, INT_OR_STRING -> ZERO;
      case BOOLEAN -> Json.of(false);
      case QUANTITY -> Json.of("0");
      case LIST, BYTES, TIME, MICRO_TIME, RAW, ANY, SCHEMA_OR_OTHER -> Json.Null.INSTANCE;
    };
  }

  private Json value(Json value, Schema schema, @Nullable Json known) {
    if (value instanceof Json.Null) {
      return schema.type() == Schema.Type.BYTES ? NO_TEXT : zero(schema);
    }
    Json decoded = switch (schema.type()) {
      case OBJECT -> value instanceof JsonObject object ? object(object, schema, known) : null;
      case LIST -> value instanceof JsonArray list ? list(list, schema.element()) : null;
      case STRING -> value instanceof Json.Text ? value : null;
      case BOOLEAN -> value instanceof Json.Bool ? value : null;
      case INT32 -> isInt32(value) ? value : null;
      case INT64 -> value instanceof Json.Int ? value : null;
      case INT_OR_STRING -> value instanceof Json.Text || isInt32(value) ? value : null;
      case DOUBLE -> number(value);
      case BYTES -> value instanceof Json.Text text ? bytes(text) : null;
      case QUANTITY -> quantity(value, 9);
      case TIME, MICRO_TIME ->
        value instanceof Json.Text text ? time(text, schema.type() == Schema.Type.MICRO_TIME) : null;
      case RAW, ANY -> value;
      case SCHEMA_OR_OTHER -> value instanceof JsonObject object
          ? object(object, BuiltinSchemas.named(BuiltinSchemas.CRD_SCHEMA), known)
          : value;
    };
    if (decoded == null) {
      throw new DecodeException("json: cannot unmarshal " + typeName(value) + " into Go struct field "
          + within.substring(within.lastIndexOf('.') + 1) + "." + trail.path().replaceAll("\\[[0-9]+]", "")
          + " of type " + (schema.name().isEmpty() ? schema.type().name().toLowerCase(Locale.ROOT) : schema.name()));
    }
    return decoded;
  }

  /** What JSON calls the value's type. */
  public static String typeName(Json value) {
    if (value instanceof JsonObject || value instanceof JsonArray) {
      return value instanceof JsonObject ? "object" : "array";
    }
    if (value instanceof Json.Int || value instanceof Json.Real) {
      return "number";
    }
    if (value instanceof Json.Null) {
      return "null";
    }
    return value instanceof Json.Text ? "string" : "boolean";
  }

  private Json object(JsonObject object, Schema schema, @Nullable Json known) {
    if (!schema.isOpen()) {
      return known instanceof JsonObject before
          ? struct(object, schema, before)
          : Decodings.of(object, schema, defaults, trail, () -> struct(object, schema, JsonObject.EMPTY));
    }
    return object.sorted().map((key, value) -> {
      trail.enter(key);
      // A map of quantities is a list of resources, which is kept to the thousandth.
      Json decoded = schema.element().type() == Schema.Type.QUANTITY && !(value instanceof Json.Null)
          ? quantity(value, 3)
          : value(value, schema.element(), null);
      trail.leave();
      return decoded;
    });
  }

  private Json list(JsonArray list, Schema itemSchema) {
    List<Json> items = new ArrayList<>(list.size());
    boolean same = true;
    for (Json item : list.items()) {
      trail.enter(items.size());
      Json decoded = value(item, itemSchema, null);
      trail.leave();
      same &= decoded == item;
      items.add(decoded);
    }
    return same ? list : new JsonArray(items);
  }

  private static boolean isInt32(Json value) {
    return value instanceof Json.Int number && number.value() == (int) number.value();
  }

  private static @Nullable Json number(Json value) {
    if (value instanceof Json.Real real) {
      return Numbers.of(real.value());
    }
    return value instanceof Json.Int ? value : null;
  }

  private Json bytes(Json.Text text) {
    String digits = text.value().replace("\n", "").replace("\r", "");
    try {
      if (digits.length() % 4 != 0) {
        throw new IllegalArgumentException("its length is not a multiple of 4");
      }
      return keep(text, Base64.getEncoder().encodeToString(Base64.getDecoder().decode(digits)));
    } catch (IllegalArgumentException e) {
      throw new DecodeException("illegal base64 data in " + trail.path() + ": " + e.getMessage());
    }
  }

  private Json quantity(Json value, int places) {
    try {
      String text = value instanceof Json.Real real
          ? BigDecimal.valueOf(real.value()).toPlainString()
          : JsonPath.plain(value).strip();
      return keep(value, Quantity.parse(text, places).text());
    } catch (IllegalArgumentException e) {
      throw new DecodeException(e.getMessage() + " (at " + trail.path() + ")");
    }
  }

  private Json time(Json.Text text, boolean micros) {
    if (!micros && CANONICAL_TIMES.has(text)) {
      return text;
    }
    Instant time = (micros ? Times.parseMicros(text.value()) : Times.parse(text.value()))
        .orElseThrow(() -> new DecodeException("parsing time " + text + " as \"2006-01-02T15:04:05"
            + (micros ? ".000000" : "") + "Z07:00\": cannot parse it (at " + trail.path() + ")"));
    if (time.equals(ZERO_TIME)) {
      return Json.Null.INSTANCE;
    }
    if (micros) {
      return keep(text, Times.micros(time));
    }
    return CANONICAL_TIMES.share(keep(text, Times.seconds(time)), Json::equals);
  }

  private static Json keep(Json given, String canonical) {
    return given instanceof Json.Text text && text.value().equals(canonical) ? given : Json.of(canonical);
  }
}
