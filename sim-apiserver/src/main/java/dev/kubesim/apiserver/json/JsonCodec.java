package dev.kubesim.apiserver.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Moves trees to and from Jackson's token streams. */
final class JsonCodec {
  private static final JsonFactory FACTORY = new JsonFactory();

  /** A revision shares most of its parts with the one before. Those between these weights keep their bytes. */
  private static final int LIGHTEST_KEPT = 100;
  private static final int HEAVIEST_KEPT = 16_384;

  private JsonCodec() {}

  static Json read(byte[] utf8, Consumer<String> onRepeat) {
    try (JsonParser parser = FACTORY.createParser(utf8)) {
      if (parser.nextToken() == null) {
        throw new MalformedJsonException("unexpected end of JSON input");
      }
      Json value = readValue(parser, onRepeat);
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

  private static Json readValue(JsonParser parser, Consumer<String> onRepeat) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        JsonObject.Builder fields = JsonObject.builder();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          if (fields.has(name)) {
            onRepeat.accept(path(parser.getParsingContext()));
          }
          parser.nextToken();
          fields.put(name, readValue(parser, onRepeat));
        }
        yield fields.build();
      }
      case START_ARRAY -> {
        List<Json> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(readValue(parser, onRepeat));
        }
        yield new JsonArray(items);
      }
      case VALUE_STRING -> Json.of(parser.getText());
      case VALUE_NUMBER_INT -> parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
          ? real(parser)
          : Json.of(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> real(parser);
      case VALUE_TRUE, VALUE_FALSE -> Json.of(parser.getBooleanValue());
      case VALUE_NULL -> Json.Null.INSTANCE;
      default -> throw new MalformedJsonException("unexpected " + parser.currentToken());
    };
  }

  private static Json real(JsonParser parser) throws IOException {
    if (Double.isInfinite(parser.getDoubleValue())) {
      throw new MalformedJsonException("the number " + parser.getText() + " is out of range");
    }
    return new Json.Real(parser.getDoubleValue());
  }

  private static String path(JsonStreamContext context) {
    if (context.inRoot()) {
      return "";
    }
    String parent = path(context.getParent());
    return context.inArray()
        ? parent + "[" + context.getCurrentIndex() + "]"
        : parent + (parent.isEmpty() ? "" : ".") + context.getCurrentName();
  }

  static String text(Json value) {
    return new String(value.toBytes(), StandardCharsets.UTF_8);
  }

  static String indented(Json value) {
    StringWriter text = new StringWriter();
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    try (JsonGenerator out = FACTORY.createGenerator(text)) {
      out.setPrettyPrinter(new DefaultPrettyPrinter(Separators.createDefaultInstance()
          .withObjectFieldValueSpacing(Separators.Spacing.AFTER).withObjectEmptySeparator("")
          .withArrayEmptySeparator(""))
          .withArrayIndenter(indenter).withObjectIndenter(indenter));
      writeValue(value, out, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  /** The parts of a part that keeps its bytes need not keep theirs. */
  static byte[] write(Json value, boolean partsMayKeep) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) Math.min(value.weight() * 5 / 4, 1 << 20));
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      writeValue(value, out, partsMayKeep);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writePart(Json part, JsonGenerator out, boolean mayKeep) throws IOException {
    if (part instanceof JsonObject object && object.weight() >= LIGHTEST_KEPT
        && out.getOutputTarget() instanceof ByteArrayOutputStream bytes) {
      byte[] kept = object.keptBytes(mayKeep && object.weight() <= HEAVIEST_KEPT);
      if (kept != null) {
        // This puts the comma or colon that comes before a value.
        out.writeRawValue("");
        out.flush();
        bytes.writeBytes(kept);
        return;
      }
    }
    writeValue(part, out, mayKeep);
  }

  private static void writeValue(Json value, JsonGenerator out, boolean partsMayKeep) throws IOException {
    if (value instanceof Json.Text text) {
      out.writeString(text.value());
    } else if (value instanceof JsonObject object) {
      out.writeStartObject();
      for (int i = 0; i < object.size(); i++) {
        out.writeFieldName(object.nameAt(i));
        writePart(object.valueAt(i), out, partsMayKeep);
      }
      out.writeEndObject();
    } else if (value instanceof JsonArray array) {
      out.writeStartArray();
      for (Json item : array.items()) {
        writePart(item, out, partsMayKeep);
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
