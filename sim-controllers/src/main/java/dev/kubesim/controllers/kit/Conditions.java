package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** The {@code conditions} of a status. */
public final class Conditions {
  private static final String FIELD = "conditions";

  private Conditions() {}

  /** A condition whose status is {@code True} or {@code False}, with no times. */
  public static JsonObject of(String type, boolean holds) {
    return JsonObject.EMPTY.with("type", type).with("status", holds ? "True" : "False");
  }

  /** As {@link #of(String, boolean)}, with a reason and a message. */
  public static JsonObject of(String type, boolean holds, String reason, String message) {
    return of(type, holds).with("reason", reason).with("message", message);
  }

  /** The condition of that type, or an empty object. */
  public static JsonObject find(JsonObject status, String type) {
    return StatusConditions.findInStatus(status, type);
  }

  /** Whether the status has a condition of this type that is {@code True}. */
  public static boolean holds(JsonObject status, String type) {
    return find(status, type).text("status").equals("True");
  }

  /** Adds or replaces a condition. Its transition time moves to {@code now} only if its status changes. */
  public static JsonObject set(JsonObject status, JsonObject condition, String now) {
    JsonObject old = find(status, condition.text("type"));
    if (StatusConditions.keepsItsTime(old, condition) && old.text("reason").equals(condition.text("reason"))
        && old.text("message").equals(condition.text("message"))) {
      return status;
    }
    return StatusConditions.setInStatus(status, condition, now);
  }

  /** A copy of the status that has no condition of this type. */
  public static JsonObject remove(JsonObject status, String type) {
    List<JsonObject> kept = status.array(FIELD).objects().stream().filter(it -> !it.text("type").equals(type)).toList();
    return kept.isEmpty() ? status.without(FIELD) : status.with(FIELD, JsonArray.copyOf(kept));
  }
}
