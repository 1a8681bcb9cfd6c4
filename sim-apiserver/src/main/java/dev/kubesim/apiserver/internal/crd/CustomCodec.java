package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.schema.TypedDecoder;
import dev.kubesim.apiserver.internal.syntax.Numbers;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decodes a custom resource: prunes what its schema does not declare, and fills in the schema's defaults. */
@SuppressWarnings("ReferenceEquality") // A part shared with an object already decoded needs no second look.
record CustomCodec(Structure root, Schema schema, JsonObject empty) implements Codec {
  @Override
  public JsonObject decode(JsonObject object, JsonObject known, Trail trail) {
    for (String name : List.of("kind", "apiVersion")) {
      if (object.text(name).isEmpty()) {
        throw new DecodeException("Object '" + (name.equals("kind") ? "Kind" : name) + "' is missing");
      }
    }
    return fields(object.has("metadata") ? object : object.with("metadata", JsonObject.EMPTY), root, known, false,
        trail);
  }

  /** {@code open} is set for the items of a list that preserves unknown fields. */
  static Json value(Json value, @Nullable Structure node, @Nullable Json known, boolean open, Trail trail) {
    if (value instanceof JsonObject object) {
      return fields(object, node, known instanceof JsonObject before ? before : JsonObject.EMPTY, open, trail);
    }
    if (value instanceof JsonArray list) {
      Structure element = node == null ? null : node.element();
      int[] next = {0};
      return list.map(item -> {
        trail.enter(next[0]++);
        Json decoded = value(Objects.requireNonNullElse(unlessNull(item, element), item), element, null,
            open || isOpen(node), trail);
        trail.leave();
        return decoded;
      });
    }
    return value instanceof Json.Real real ? Numbers.of(real.value()) : value;
  }

  private static boolean isOpen(@Nullable Structure node) {
    return node == null || node.keywords().flag(Structure.PRESERVE);
  }

  private static JsonObject fields(JsonObject object, @Nullable Structure node, JsonObject known, boolean open,
      Trail trail) {
    JsonObject filled = object;
    if (node != null) {
      for (Map.Entry<String, Structure> property : node.properties().entrySet()) {
        Json standard = property.getValue().keywords().get("default");
        filled = standard == null || filled.has(property.getKey()) ? filled : filled.with(property.getKey(), standard);
      }
    }
    return filled.sorted().map((name, value) -> {
      boolean reserved = node != null && node.isResource();
      if (value == known.get(name) || (reserved && (name.equals("apiVersion") || name.equals("kind")))) {
        return value;
      }
      Structure field = node == null ? null : node.field(name);
      boolean metadata = reserved && name.equals("metadata");
      if (field == null && !metadata && !open && !isOpen(node)) {
        trail.unknown(name);
        return null;
      }
      Json given = unlessNull(value, field);
      trail.enter(name);
      if (metadata) {
        given = metadata(value, known.object(name), trail);
      } else if (given != null) {
        given = value(given, field, known.get(name), false, trail);
      }
      trail.leave();
      return given;
    });
  }

  /** A null where the schema allows none gives way to the default, if there is one. */
  private static @Nullable Json unlessNull(Json value, @Nullable Structure node) {
    return value instanceof Json.Null && node != null && !node.keywords().flag("nullable")
        ? node.keywords().get("default")
        : value;
  }

  private static JsonObject metadata(Json value, JsonObject known, Trail trail) {
    if (!(value instanceof JsonObject) && !(value instanceof Json.Null)) {
      throw new DecodeException("json: cannot unmarshal " + TypedDecoder.typeName(value) + " into " + trail.path());
    }
    return new TypedDecoder(Map.of(), trail).struct(value instanceof JsonObject given ? given : JsonObject.EMPTY,
        BuiltinSchemas.named(BuiltinSchemas.OBJECT_META), known);
  }
}
