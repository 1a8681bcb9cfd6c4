package dev.kubesim.apiserver.internal.protobuf;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.Property;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.syntax.InputLimits;
import dev.kubesim.apiserver.internal.syntax.Numbers;
import dev.kubesim.apiserver.internal.syntax.Times;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.apiserver.json.MalformedJsonException;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns a protobuf body into the JSON that the same client would have sent, by the field numbers in the schema. */
public final class ProtobufReader {
  private static final ByteString MAGIC = ByteString.copyFromUtf8("k8s\0");

  /** Two bytes on the wire can stand for a whole object, so the size of the body does not bound the result. */
  private static final int MOST_FIELDS = 200_000;

  private int fieldsLeft = MOST_FIELDS;

  /** One field as it came: a number, or bytes. */
  private record Wire(long number, ByteString bytes) {
    static final Wire ZERO = new Wire(0, ByteString.EMPTY);

    String text() {
      return bytes.toStringUtf8();
    }
  }

  private record Message(Map<Integer, List<Wire>> fields) {
    List<Wire> all(int number) {
      return fields.getOrDefault(number, List.of());
    }

    Wire last(int number) {
      List<Wire> all = all(number);
      return all.isEmpty() ? Wire.ZERO : all.get(all.size() - 1);
    }
  }

  private ProtobufReader() {}

  public static JsonObject read(byte[] body, Schema schema) {
    ByteString bytes = ByteString.copyFrom(body);
    try {
      if (!bytes.startsWith(MAGIC)) {
        throw new IOException("it does not start with the Kubernetes prefix");
      }
      ProtobufReader reader = new ProtobufReader();
      Message envelope = reader.split(new Wire(0, bytes.substring(MAGIC.size())));
      Message typeMeta = reader.split(envelope.last(1));
      return reader.struct(envelope.last(2), schema, 0).with("apiVersion", typeMeta.last(1).text()).with("kind",
          typeMeta.last(2).text());
    } catch (IOException | MalformedJsonException | DateTimeException | ArithmeticException e) {
      throw ApiFailure.badRequest("error decoding protobuf: " + e.getMessage());
    }
  }

  private Message split(Wire message) throws IOException {
    Map<Integer, List<Wire>> fields = new HashMap<>();
    CodedInputStream in = message.bytes.newCodedInput();
    in.enableAliasing(true);
    for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
      if (--fieldsLeft < 0) {
        throw new IOException("it has more than " + MOST_FIELDS + " fields");
      }
      Wire wire = switch (WireFormat.getTagWireType(tag)) {
        case WireFormat.WIRETYPE_VARINT -> new Wire(in.readInt64(), ByteString.EMPTY);
        case WireFormat.WIRETYPE_FIXED64 -> new Wire(in.readFixed64(), ByteString.EMPTY);
        case WireFormat.WIRETYPE_LENGTH_DELIMITED -> new Wire(0, in.readBytes());
        default -> throw new IOException("wire type " + WireFormat.getTagWireType(tag) + " is not used by Kubernetes");
      };
      fields.computeIfAbsent(WireFormat.getTagFieldNumber(tag), number -> new ArrayList<>(1)).add(wire);
    }
    return new Message(fields);
  }

  private JsonObject struct(Wire wire, Schema schema, int depth) throws IOException {
    if (depth > InputLimits.DEPTH / 2) {
      throw new IOException("exceeded max depth of " + InputLimits.DEPTH);
    }
    Map<List<Integer>, Message> flattened = new HashMap<>();
    Message top = split(wire);
    JsonObject.Builder object = JsonObject.builder();
    for (Property property : schema.properties().values()) {
      List<Integer> path = property.protobufPath();
      Message holder = top;
      for (int i = 1; i < path.size(); i++) {
        Message inner = flattened.get(path.subList(0, i));
        holder = inner == null ? split(holder.last(path.get(i - 1))) : inner;
        flattened.put(path.subList(0, i), holder);
      }
      List<Wire> given = path.isEmpty() ? List.of() : holder.all(path.get(path.size() - 1));
      if (!given.isEmpty()) {
        object.put(property.name(), repeated(given, property.schema(), depth + 1));
      }
    }
    return object.build();
  }

  private Json repeated(List<Wire> given, Schema schema, int depth) throws IOException {
    if (schema.type() == Schema.Type.LIST) {
      List<Json> items = new ArrayList<>();
      for (Wire item : given) {
        items.add(single(item, schema.element(), depth));
      }
      return new JsonArray(items);
    }
    if (schema.type() == Schema.Type.OBJECT && schema.isOpen()) {
      JsonObject.Builder map = JsonObject.builder();
      for (Wire wire : given) {
        Message entry = split(wire);
        map.put(entry.last(1).text(), single(entry.last(2), schema.element(), depth));
      }
      return map.build();
    }
    return single(given.get(given.size() - 1), schema, depth);
  }

  private Json single(Wire wire, Schema schema, int depth) throws IOException {
    return switch (schema.type()) {
      case OBJECT -> struct(wire, schema, depth);
      case LIST -> repeated(split(wire).all(1), schema, depth);
      case STRING -> Json.of(wire.text());
      case BYTES -> Json.of(Base64.getEncoder().encodeToString(wire.bytes.toByteArray()));
      case INT32, INT64 -> Json.of(wire.number);
      case DOUBLE -> real(Double.longBitsToDouble(wire.number));
      case BOOLEAN -> Json.of(wire.number != 0);
      case QUANTITY -> Json.of(split(wire).last(1).text());
      case TIME, MICRO_TIME -> wire.bytes.isEmpty() ? Json.Null.INSTANCE : time(split(wire), schema.type());
      case INT_OR_STRING -> {
        Message either = split(wire);
        yield either.last(1).number == 0 ? Json.of(either.last(2).number) : Json.of(either.last(3).text());
      }
      case RAW, ANY -> embeddedJson(split(wire).last(1).bytes, depth);
      case SCHEMA_OR_OTHER -> schemaOrOther(split(wire), depth);
    };
  }

  private static Json real(double value) throws IOException {
    if (!Double.isFinite(value)) {
      throw new IOException(value + " has no JSON form");
    }
    return Numbers.of(value);
  }

  private static Json time(Message stamp, Schema.Type type) {
    Instant time = Instant.ofEpochSecond(stamp.last(1).number, stamp.last(2).number);
    return Json.of(type == Schema.Type.TIME ? Times.seconds(time) : Times.micros(time));
  }

  private static Json embeddedJson(ByteString text, int depth) throws IOException {
    Json value = text.isEmpty() ? Json.Null.INSTANCE : Json.parse(text.toByteArray());
    if (depth + value.depth() > InputLimits.DEPTH) {
      throw new IOException("exceeded max depth of " + InputLimits.DEPTH);
    }
    return value;
  }

  /** Either the {@code items} of a CRD's schema, first in its message, or a flag followed by an optional schema. */
  private Json schemaOrOther(Message either, int depth) throws IOException {
    boolean second = either.last(1).bytes.isEmpty();
    return second && either.all(2).isEmpty()
        ? Json.of(either.last(1).number != 0)
        : struct(either.last(second ? 2 : 1), BuiltinSchemas.named(BuiltinSchemas.CRD_SCHEMA), depth);
  }
}
