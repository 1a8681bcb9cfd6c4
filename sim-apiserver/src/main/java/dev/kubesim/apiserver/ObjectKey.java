package dev.kubesim.apiserver;

import dev.kubesim.apiserver.json.JsonObject;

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

  @Override
  public String toString() {
    return namespace.isEmpty() ? name : namespace + "/" + name;
  }
}
