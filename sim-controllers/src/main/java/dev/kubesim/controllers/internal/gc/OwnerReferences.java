package dev.kubesim.controllers.internal.gc;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.Located;
import dev.kubesim.controllers.kit.Requests;
import java.util.List;

/** Edits owner references as they were written, so that those which stay are not changed. */
final class OwnerReferences {
  private static final String FIELD = "ownerReferences";

  private OwnerReferences() {}

  static List<JsonObject> of(JsonObject object) {
    return object.object("metadata").array(FIELD).objects();
  }

  static ApiRequest replace(Located item, List<JsonObject> references) {
    return Requests.replaceMetadata(item.type(), item.object(), FIELD, references);
  }

  static ApiRequest remove(Located item, String ownerUid) {
    return replace(item, of(item.object()).stream().filter(entry -> !entry.text("uid").equals(ownerUid)).toList());
  }
}
