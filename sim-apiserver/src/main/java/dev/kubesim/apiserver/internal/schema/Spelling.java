package dev.kubesim.apiserver.internal.schema;

import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Lets plain equality compare quantities by value, as Kubernetes does: {@code 1Gi} is {@code 1073741824}. */
public final class Spelling {
  private Spelling() {}

  /** {@code old}, with each quantity written as {@code model} writes the same amount in the same place. */
  public static JsonObject respell(JsonObject old, JsonObject model, Schema schema) {
    return old.map((name, value) -> name.equals("metadata") ? value : part(value, model.get(name), schema.field(name)));
  }

  private static Json part(Json old, @Nullable Json model, Schema schema) {
    if (model == null || old.equals(model)) {
      return old;
    }
    if (old instanceof JsonObject before && model instanceof JsonObject after) {
      return respell(before, after, schema);
    }
    if (old instanceof JsonArray before && model instanceof JsonArray after && before.size() == after.size()) {
      Iterator<Json> counterparts = after.items().iterator();
      return before.map(item -> part(item, counterparts.next(), schema.element()));
    }
    return schema.type() == Schema.Type.QUANTITY && Quantity.amount(old).compareTo(Quantity.amount(model)) == 0
        ? model
        : old;
  }
}
