package dev.kubesim.apiserver.internal.model;

import dev.kubesim.apiserver.internal.lazy.PendingItems;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;

/** Whether server-side apply has a part in an object. */
public final class Appliers {
  private Appliers() {}

  /** Leaves a pending record of ownership unread, since none has an applier. */
  public static boolean existFor(JsonObject object) {
    JsonArray managers = object.object("metadata").array("managedFields");
    return !(managers.items() instanceof PendingItems)
        && managers.objects().stream().anyMatch(manager -> manager.text("operation").equals("Apply"));
  }
}
