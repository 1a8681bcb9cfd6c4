package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Objects;

/** Reads and sets the entries of {@code status.conditions}. */
public final class StatusConditions {
  private StatusConditions() {}

  public static JsonObject of(String type, boolean status, String reason, String message) {
    return JsonObject.builder().put("type", type).put("status", status ? "True" : "False")
        .putUnlessEmpty("reason", reason).putUnlessEmpty("message", message).build();
  }

  /** The condition of this type, or an empty object. */
  public static JsonObject find(JsonObject object, String type) {
    for (JsonObject condition : object.object("status").array("conditions").objects()) {
      if (condition.text("type").equals(type)) {
        return condition;
      }
    }
    return JsonObject.EMPTY;
  }

  public static boolean isTrue(JsonObject object, String type) {
    return find(object, type).text("status").equals("True");
  }

  /** Adds or replaces a condition. Its time moves only if its status does. */
  public static JsonObject set(JsonObject object, JsonObject condition, String now) {
    JsonObject old = find(object, condition.text("type"));
    JsonObject timed = condition.with("lastTransitionTime",
        Objects.requireNonNullElse(old.text("status").equals(condition.text("status"))
            ? old.get("lastTransitionTime")
            : null, Json.of(now)));
    JsonArray all = object.object("status").array("conditions");
    return object.withPath(old.isEmpty() ? all.plus(timed) : all.map(each -> each.equals(old) ? timed : each), "status",
        "conditions");
  }
}
