package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;

/** An object's kind and name, which are the same from one run to the next. */
public record ResourceId(ResourceType type, ObjectKey key) {
  public static ResourceId of(ResourceType type, JsonObject object) {
    return new ResourceId(type, ObjectKey.of(object));
  }

  /** Whether they are one object, in whichever version. */
  public boolean is(ResourceId other) {
    return type.sameResource(other.type) && key.equals(other.key);
  }

  boolean isSiblingOf(ResourceId other) {
    return type.sameResource(other.type) && !key.equals(other.key);
  }

  @Override
  public String toString() {
    return type.kind() + " " + key;
  }
}
