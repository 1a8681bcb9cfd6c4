package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.JsonObject;
import org.jspecify.annotations.Nullable;

/**
 * Names one object of a resource. Keys sort by namespace, then name.
 *
 * @param namespace empty for a cluster-scoped object
 */
public record ObjectKey(String namespace, String name) implements Comparable<ObjectKey> {
  public static ObjectKey of(JsonObject object) {
    JsonObject metadata = object.object("metadata");
    return new ObjectKey(metadata.text("namespace"), metadata.text("name"));
  }

  @Override
  public int compareTo(ObjectKey other) {
    int byNamespace = namespace.compareTo(other.namespace);
    return byNamespace != 0 ? byNamespace : name.compareTo(other.name);
  }

  // Written out, as the generated ones are slow under the quick JIT.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ObjectKey key && name.equals(key.name) && namespace.equals(key.namespace);
  }

  @Override
  public int hashCode() {
    return 31 * namespace.hashCode() + name.hashCode();
  }

  @Override
  public String toString() {
    return namespace.isEmpty() ? name : namespace + "/" + name;
  }
}
