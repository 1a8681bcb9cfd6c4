package dev.kubesim.apiserver;

/**
 * One served version of a kind.
 *
 * @param group empty for the core group
 */
public record ResourceType(String group, String version, String kind, String plural, boolean namespaced) {
  /** As an object spells it, such as {@code v1} or {@code apps/v1}. */
  public String apiVersion() {
    return group.isEmpty() ? version : group + "/" + version;
  }

  /** The collection's path: in {@code namespace}, or across all of them if that is empty. */
  public String path(String namespace) {
    String root = group.isEmpty() ? "/api/" : "/apis/";
    String scope = namespaced && !namespace.isEmpty() ? "/namespaces/" + namespace : "";
    return root + apiVersion() + scope + "/" + plural;
  }

  /** Whether both are versions of one resource. */
  public boolean sameResource(ResourceType other) {
    return plural.equals(other.plural) && group.equals(other.group);
  }
}
