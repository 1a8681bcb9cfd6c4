package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.fields.ManagedFields;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.syntax.FieldOrder;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the Events of controllers in this JVM off the full path. One that differs from its sender's last only in its
 * texts is not decoded, and has the same owned fields: an Event has no defaults, so none of its texts decides a field.
 * Admission and validation come afterwards, and see every Event.
 */
final class AlikeEvents {
  /** Reading a request checks these. */
  private static final Set<String> CHECKED = Set.of("kind", "apiVersion", "namespace");
  /** So that an Event which is too large is refused as any object is. */
  private static final int HEAVIEST = 16_384;

  private final Map<String, Example> lastByAgent = new HashMap<>();

  private record Example(Call call, JsonObject sent, String time, JsonObject wanted) {}

  static boolean cover(Call call) {
    return call.type().plural().equals("events") && call.type().group().isEmpty();
  }

  /** What {@code reading} would give. */
  Draft draft(Call call, String now, Supplier<Draft> reading) {
    JsonObject sent = call.tree();
    if (sent == null || sent.weight() > HEAVIEST || sent.object("metadata").has("managedFields")) {
      return reading.get();
    }
    String agent = call.request().headers().getOrDefault("user-agent", "");
    Example last = lastByAgent.get(agent);
    JsonObject wanted = null;
    if (last != null && last.call().goesTheWayOf(call)) {
      wanted = refilled(last.time().equals(now) ? last.wanted() : ManagedFields.writtenAt(last.wanted(), now),
          last.sent(), sent, call.resource().codec().schema(), now);
    }
    Draft draft = wanted == null ? reading.get() : new Draft(wanted, Blanks.NONE, Metadata.labels(sent).isEmpty());
    if (call.warnings().isEmpty()) {
      lastByAgent.put(agent, new Example(call.copy(), sent, now, draft.wanted()));
    }
    return draft;
  }

  /** {@code wanted}, which came of {@code before}, with the texts of {@code sent}; null if those differ otherwise. */
  private static @Nullable JsonObject refilled(JsonObject wanted, JsonObject before, JsonObject sent, Schema schema,
      String now) {
    if (before.size() != sent.size()) {
      return null;
    }
    JsonObject result = wanted;
    for (int i = 0; i < sent.size(); i++) {
      String name = sent.nameAt(i);
      Json old = before.valueAt(i);
      Json value = sent.valueAt(i);
      if (!name.equals(before.nameAt(i))) {
        return null;
      }
      if (FieldOrder.isEqualInOrder(old, value)) {
        continue;
      }
      Schema field = schema.field(name);
      if (old instanceof JsonObject was && value instanceof JsonObject is && field.type() == Schema.Type.OBJECT
          && wanted.get(name) instanceof JsonObject part) {
        value = refilled(part, was, is, field, now);
      } else if (!isFilled(old) || !isFilled(value) || CHECKED.contains(name) || !old.equals(wanted.get(name))
          || !(field.type() == Schema.Type.STRING
              || (field.type() == Schema.Type.TIME && value.equals(Json.of(now))))) {
        value = null;
      }
      if (value == null) {
        return null;
      }
      result = result.with(name, value);
    }
    return result;
  }

  private static boolean isFilled(Json value) {
    return value instanceof Json.Text text && !text.value().isEmpty();
  }
}
