package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One change to storage.
 *
 * @param number the resourceVersion that the change was given
 * @param before null if the object was created
 * @param after null if the object was removed
 */
public record Revision(long number, ResourceType type, @Nullable JsonObject before, @Nullable JsonObject after) {
  /** The object's latest state. */
  public JsonObject object() {
    return after != null ? after : Objects.requireNonNull(before);
  }
}
