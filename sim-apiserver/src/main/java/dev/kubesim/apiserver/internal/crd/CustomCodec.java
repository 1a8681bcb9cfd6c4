package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Decodes a custom resource. */
record CustomCodec(Structure root, Schema schema, JsonObject empty) implements Codec {
  @Override
  public JsonObject decode(JsonObject object, JsonObject known, Trail trail) {
    return decode(object, known, new Pruner(trail, Pruner.Origin.SENT));
  }

  /** The real server keeps nulls here, even those that the apply itself left, and validation then refuses them. */
  @Override
  public JsonObject decodeApplied(JsonObject object, JsonObject known) {
    return decode(object, known, new Pruner(new Trail(), Pruner.Origin.APPLIED));
  }

  @Override
  public JsonObject decodeConverted(JsonObject object) {
    return decode(object, JsonObject.EMPTY, new Pruner(new Trail(), Pruner.Origin.CONVERTED));
  }

  private JsonObject decode(JsonObject object, JsonObject known, Pruner pruner) {
    for (String name : List.of("kind", "apiVersion")) {
      if (object.text(name).isEmpty()) {
        throw new DecodeException("Object '" + (name.equals("kind") ? "Kind" : name) + "' is missing");
      }
    }
    return pruner.fields(object.has("metadata") ? object : object.with("metadata", JsonObject.EMPTY), root, known,
        false);
  }
}
