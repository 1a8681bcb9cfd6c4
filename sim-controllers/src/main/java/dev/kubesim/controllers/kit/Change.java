package dev.kubesim.controllers.kit;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One change to a cache. Both sides have the same UID: a replaced object is a removal and then an addition. In a resync
 * they are equal.
 *
 * @param before null if the object was added
 * @param after null if the object was removed
 * @param routine whether it comes of a resync or of the first list, and so says nothing new about the cluster
 */
public record Change(ObjectKey key, @Nullable JsonObject before, @Nullable JsonObject after, boolean routine) {
  /** The object's latest known state. */
  public JsonObject object() {
    return after != null ? after : Objects.requireNonNull(before);
  }
}
