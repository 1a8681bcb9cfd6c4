package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.fields.ManagedFields;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.schema.TypedDecoder;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import org.jspecify.annotations.Nullable;

/** Decodes a built-in kind. Its schema is read on first use. */
public final class BuiltinCodec implements Codec {
  private final JsonObject typeMeta;
  private final String schemaName;
  private volatile @Nullable Schema schema;
  private volatile @Nullable JsonObject empty;

  public BuiltinCodec(String apiVersion, String kind, String schemaName) {
    this.typeMeta = JsonObject.EMPTY.with("kind", kind).with("apiVersion", apiVersion);
    this.schemaName = schemaName;
  }

  @Override
  public Schema schema() {
    Schema known = schema;
    if (known == null) {
      known = BuiltinSchemas.named(schemaName);
      schema = known;
    }
    return known;
  }

  @Override
  public JsonObject empty() {
    JsonObject known = empty;
    if (known == null) {
      known = TypedDecoder.plain(typeMeta, schema());
      empty = known;
    }
    return known;
  }

  @Override
  public JsonObject decode(JsonObject object, JsonObject known, Trail trail) {
    String kind = typeMeta.text("kind");
    if (!object.text("kind").isEmpty() && !object.text("kind").equals(kind)) {
      throw new DecodeException("converting (" + object.text("kind") + ") to (" + kind + "): unknown conversion");
    }
    // An empty list of managers clears the record, and would otherwise be dropped for being empty.
    JsonObject sent = JsonArray.EMPTY.equals(object.at("metadata", "managedFields"))
        ? object.withPath(ManagedFields.RESET, "metadata", "managedFields")
        : object;
    return new TypedDecoder(Defaults.BY_SCHEMA, trail)
        .struct(sent.with("kind", kind).with("apiVersion", typeMeta.text("apiVersion")), schema(), known);
  }
}
