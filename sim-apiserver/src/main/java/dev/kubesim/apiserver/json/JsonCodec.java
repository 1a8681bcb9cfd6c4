package dev.kubesim.apiserver.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Moves trees to and from Jackson's token streams. */
final class JsonCodec {
  private static final JsonFactory FACTORY = new JsonFactory();

  private JsonCodec() {}

  static Json read(byte[] utf8) {
    try (JsonParser parser = FACTORY.createParser(utf8)) {
      if (parser.nextToken() == null) {
        throw new MalformedJsonException("unexpected end of JSON input");
      }
      Json value = readValue(parser);
      if (parser.nextToken() != null) {
        throw new MalformedJsonException("more input follows the JSON value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new MalformedJsonException(e.getOriginalMessage());
    } catch (IOException e) {
      throw new MalformedJsonException(String.valueOf(e.getMessage()));
    }
  }

  private static Json readValue(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, Json> fields = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          fields.put(name, readValue(parser));
        }
        yield new JsonObject(fields);
      }
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(readValue(parser));
        }
        yield new JsonArray(items);
      }
      case VALUE_STRING -> Json.of(parser.getText());
      case VALUE_NUMBER_INT -> parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
          ? new Json.Real(parser.getDoubleValue())
          : Json.of(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> new Json.Real(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> Json.of(parser.getBooleanValue());
      case VALUE_NULL -> Json.Null.INSTANCE;
      default -> throw new MalformedJsonException("unexpected " + parser.currentToken());
    };
  }

  static String text(Json value) {
    return new String(value.toBytes(), StandardCharsets.UTF_8);
  }

  static byte[] write(Json value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      writeValue(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writeValue(Json value, JsonGenerator out) throws IOException {
    if (value instanceof Json.Text text) {
      out.writeString(text.value());
    } else if (value instanceof JsonObject object) {
      out.writeStartObject();
      for (Map.Entry<String, Json> field : object.fields().entrySet()) {
        out.writeFieldName(field.getKey());
        writeValue(field.getValue(), out);
      }
      out.writeEndObject();
    } else if (value instanceof JsonArray array) {
      out.writeStartArray();
      for (Json item : array.items()) {
        writeValue(item, out);
      }
      out.writeEndArray();
    } else if (value instanceof Json.Int number) {
      out.writeNumber(number.value());
    } else if (value instanceof Json.Real number) {
      out.writeNumber(number.value());
    } else if (value instanceof Json.Bool bool) {
      out.writeBoolean(bool.value());
    } else {
      out.writeNull();
    }
  }
}
