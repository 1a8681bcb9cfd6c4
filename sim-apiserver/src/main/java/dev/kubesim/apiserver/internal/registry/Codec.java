package dev.kubesim.apiserver.internal.registry;

import dev.kubesim.apiserver.internal.schema.DecodeException;
import dev.kubesim.apiserver.internal.schema.Schema;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.json.JsonObject;

/** Turns what a client sent into an object of one kind. */
public interface Codec {
  Schema schema();

  /** The kind's zero value, with its {@code apiVersion} and {@code kind} and without defaults. */
  JsonObject empty();

  /**
   * Drops unknown fields and fills in defaults, or throws {@link DecodeException}.
   *
   * @param known an earlier result, whose parts are taken on trust where {@code object} shares them
   */
  JsonObject decode(JsonObject object, JsonObject known, Trail trail);

  /** As {@link #decode}, for an object that is read in another version than it was stored in. */
  default JsonObject decodeConverted(JsonObject object) {
    return decode(object, JsonObject.EMPTY, new Trail());
  }

  /** As {@link #decode}, for the outcome of a server-side apply. */
  default JsonObject decodeApplied(JsonObject object, JsonObject known) {
    return decode(object, known, new Trail());
  }
}
