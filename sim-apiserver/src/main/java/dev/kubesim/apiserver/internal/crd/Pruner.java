package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.schema.TypedDecoder;
import dev.kubesim.apiserver.internal.syntax.Numbers;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Drops what a schema does not declare, and fills in the schema's defaults. */
@SuppressWarnings("ReferenceEquality") // A part shared with an object already decoded needs no second look.
record Pruner(Trail trail, Origin origin) {
  /** Where the object comes from. An apply keeps its nulls, and a conversion gets no defaults. */
  enum Origin {
    SENT, APPLIED, CONVERTED
  }

  /** {@code open} is set for the items of a list that preserves unknown fields. */
  Json value(Json value, @Nullable Structure node, @Nullable Json known, boolean open) {
    if (value instanceof JsonObject object) {
      return fields(object, node, known instanceof JsonObject before ? before : JsonObject.EMPTY, open);
    }
    if (value instanceof JsonArray list) {
      Structure element = node == null ? null : node.element();
      int[] next = {0};
      return list.map(item -> {
        trail.enter(next[0]++);
        Json decoded = value(Objects.requireNonNullElse(unlessNull(item, element), item), element, null,
            open || isOpen(node));
        trail.leave();
        return decoded;
      });
    }
    return value instanceof Json.Real real ? Numbers.of(real.value()) : value;
  }

  private static boolean isOpen(@Nullable Structure node) {
    return node == null || node.keywords().flag(Structure.PRESERVE);
  }

  JsonObject fields(JsonObject object, @Nullable Structure node, JsonObject known, boolean open) {
    JsonObject filled = object;
    if (node != null && origin != Origin.CONVERTED) {
      for (Map.Entry<String, Structure> property : node.properties().entrySet()) {
        Json standard = property.getValue().keywords().get("default");
        filled = standard == null || filled.has(property.getKey()) ? filled : filled.with(property.getKey(), standard);
      }
    }
    return filled.sorted().map((name, value) -> {
      boolean reserved = node != null && node.isResource();
      boolean typeName = reserved && (name.equals("apiVersion") || name.equals("kind"));
      if (typeName && !(value instanceof Json.Text)) {
        throw new DecodeException(name + " must be a string");
      }
      if (value == known.get(name) || typeName) {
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
        given = metadata(value, known.object(name));
      } else if (given != null) {
        given = value(given, field, known.get(name), false);
      }
      trail.leave();
      return given;
    });
  }

  /** A null where the schema allows none gives way to the default, if there is one. */
  private @Nullable Json unlessNull(Json value, @Nullable Structure node) {
    if (!(value instanceof Json.Null) || node == null || node.keywords().flag("nullable")) {
      return value;
    }
    return origin == Origin.APPLIED && !node.keywords().has("default") ? value : node.keywords().get("default");
  }

  private JsonObject metadata(Json value, JsonObject known) {
    if (!(value instanceof JsonObject) && !(value instanceof Json.Null)) {
      throw new DecodeException("json: cannot unmarshal " + TypedDecoder.typeName(value) + " into " + trail.path());
    }
    return new TypedDecoder(Map.of(), trail).struct(value instanceof JsonObject given ? given : JsonObject.EMPTY,
        BuiltinSchemas.named(BuiltinSchemas.OBJECT_META), known);
  }
}
