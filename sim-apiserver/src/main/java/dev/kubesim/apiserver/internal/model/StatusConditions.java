package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;

/** Reads and sets the entries of {@code status.conditions}. */
public final class StatusConditions {
  private static final String FIELD = "conditions";
  private static final String SINCE = "lastTransitionTime";

  private StatusConditions() {}

  public static JsonObject of(String type, boolean status, String reason, String message) {
    return JsonObject.builder().put("type", type).put("status", status ? "True" : "False")
        .putUnlessEmpty("reason", reason).putUnlessEmpty("message", message).build();
  }

  /** The object's condition of this type, or an empty object. */
  public static JsonObject find(JsonObject object, String type) {
    return findInStatus(object.object("status"), type);
  }

  public static JsonObject findInStatus(JsonObject status, String type) {
    for (Json item : status.array(FIELD).items()) {
      if (item instanceof JsonObject condition && condition.text("type").equals(type)) {
        return condition;
      }
    }
    return JsonObject.EMPTY;
  }

  public static boolean isTrue(JsonObject object, String type) {
    return find(object, type).text("status").equals("True");
  }

  /** Adds or replaces a condition of the object. Its time moves only if its status does. */
  public static JsonObject set(JsonObject object, JsonObject condition, String now) {
    return object.with("status", setInStatus(object.object("status"), condition, now));
  }

  public static JsonObject setInStatus(JsonObject status, JsonObject condition, String now) {
    JsonObject old = findInStatus(status, condition.text("type"));
    JsonObject timed = condition.with(SINCE, keepsItsTime(old, condition) ? old.text(SINCE) : now);
    JsonArray all = status.array(FIELD);
    return status.with(FIELD, old.isEmpty() ? all.plus(timed) : all.map(each -> each.equals(old) ? timed : each));
  }

  public static boolean keepsItsTime(JsonObject old, JsonObject condition) {
    return old.text("status").equals(condition.text("status")) && !old.text(SINCE).isEmpty();
  }
}
