package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The empty lists and maps of a write that the real server tells from missing ones, though no read shows them. A
 * controller that sends one makes a change with every write.
 *
 * @param metadata those that an apply gives a custom resource, where they are stored
 * @param holders the top-level fields of a built-in kind that hold one, and are compared before it is dropped
 */
record Blanks(JsonObject metadata, List<String> holders) {
  static final Blanks NONE = new Blanks(JsonObject.EMPTY, List.of());

  /** {@code sent} is the object as it was before it became {@code decoded}. */
  static Blanks of(Call call, JsonObject sent, JsonObject decoded) {
    if (!call.target().subresource().isEmpty()) {
      return NONE;
    }
    if (call.resource().isCustom()) {
      return call.isApply()
          ? new Blanks(sent.object("metadata").map((name, value) -> isBlank(value) ? value : null), List.of())
          : NONE;
    }
    Schema schema = call.resource().codec().schema();
    return new Blanks(JsonObject.EMPTY, call.resource().strategy().comparedAsSent().stream()
        .filter(name -> hasLostOne(sent.get(name), decoded.get(name), schema.field(name))).toList());
  }

  private static boolean isBlank(Json value) {
    return value instanceof Json.Null || value.equals(JsonObject.EMPTY) || value.equals(JsonArray.EMPTY);
  }

  private static boolean hasLostOne(@Nullable Json sent, @Nullable Json decoded, Schema schema) {
    if (decoded == null || decoded instanceof Json.Null) {
      return JsonArray.EMPTY.equals(sent) || (JsonObject.EMPTY.equals(sent) && schema.isOpen());
    }
    if (sent instanceof JsonObject before && decoded instanceof JsonObject after) {
      return before.names().stream().filter(schema.properties()::containsKey)
          .anyMatch(name -> hasLostOne(before.get(name), after.get(name), schema.field(name)));
    }
    if (sent instanceof JsonArray before && decoded instanceof JsonArray after && before.size() == after.size()) {
      for (int i = 0; i < before.size(); i++) {
        if (hasLostOne(before.items().get(i), after.items().get(i), schema.element())) {
          return true;
        }
      }
    }
    return false;
  }

  /** The old object, made to differ from any other in the fields that hold a blank. */
  JsonObject unlike(JsonObject old) {
    JsonObject marked = old;
    for (String name : holders) {
      marked = marked.with(name, Json.Null.INSTANCE);
    }
    return marked;
  }

  /** The object as the real server would have it in etcd. */
  JsonObject asWritten(JsonObject object) {
    JsonObject written = object;
    for (String name : metadata.names()) {
      if (!object.object("metadata").has(name)) {
        written = written.withPath(metadata.fields().getOrDefault(name, Json.Null.INSTANCE), "metadata", name);
      }
    }
    return written;
  }
}
