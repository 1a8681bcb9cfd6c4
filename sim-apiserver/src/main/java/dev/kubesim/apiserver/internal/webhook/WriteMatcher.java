package dev.kubesim.apiserver.internal.webhook;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.registry.Registry;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides whether the rules and selectors of a webhook or a policy cover a write. */
public final class WriteMatcher {
  private final ObjectStore store;
  private final Registry registry;

  public WriteMatcher(ObjectStore store, Registry registry) {
    this.store = store;
    this.registry = registry;
  }

  /** Nothing may stand in the way of a write that would take it out of the way. */
  public static boolean isExempt(ResourceType type) {
    return type.group().equals("admissionregistration.k8s.io");
  }

  /**
   * The version in which the write is covered: its own or, unless the policy is {@code Exact}, another of the same
   * objects.
   */
  public Optional<ResourceType> covered(JsonArray rules, String matchPolicy, Attributes write) {
    if (rules.objects().stream().anyMatch(rule -> covers(rule, write.type(), write))) {
      return Optional.of(write.type());
    }
    if (matchPolicy.equals("Exact")) {
      return Optional.empty();
    }
    ResourceType storage = registry.require(write.type()).storage();
    for (JsonObject rule : rules.objects()) {
      for (Resource other : registry.served()) {
        if (other.storage().equals(storage) && covers(rule, other.type(), write)) {
          return Optional.of(other.type());
        }
      }
    }
    return Optional.empty();
  }

  /** Whether the rules could cover some write of a resource, in any of the groups that serve it. */
  public static boolean mayCover(JsonArray rules, List<String> groups, String plural) {
    return rules.objects().stream()
        .anyMatch(rule -> names(rule, plural, "") && groups.stream().anyMatch(it -> lists(rule, "apiGroups", it)));
  }

  private static boolean covers(JsonObject rule, ResourceType type, Attributes write) {
    return lists(rule, "operations", write.operation().name()) && lists(rule, "apiGroups", type.group())
        && lists(rule, "apiVersions", type.version())
        && names(rule, type.plural(), write.subresource())
        && !rule.text("scope").equals(type.namespaced() ? "Cluster" : "Namespaced")
        && (!rule.has("resourceNames") || rule.array("resourceNames").texts().contains(write.key().name()));
  }

  private static boolean names(JsonObject rule, String plural, String subresource) {
    String suffix = subresource.isEmpty() ? "" : "/" + subresource;
    List<String> resources = List.of(plural + suffix, "*" + suffix, plural + "/*", "*/*");
    return rule.array("resources").texts().stream().anyMatch(resources::contains);
  }

  private static boolean lists(JsonObject rule, String field, String value) {
    return rule.array(field).texts().stream().anyMatch(entry -> entry.equals("*") || entry.equals(value));
  }

  /** Whether the {@code namespaceSelector} and the {@code objectSelector} of {@code holder} both select the write. */
  public boolean selects(JsonObject holder, Attributes write) {
    JsonObject namespace = write.type().equals(BuiltinResources.NAMESPACES.type()) ? write.subject() : home(write);
    LabelSelector objects = LabelSelector.of(holder.object("objectSelector"));
    JsonObject old = write.old();
    return (namespace == null
        || LabelSelector.of(holder.object("namespaceSelector")).matches(Metadata.labels(namespace)))
        && (objects.matches(Metadata.labels(write.subject()))
            || (old != null && objects.matches(Metadata.labels(old))));
  }

  /** The namespace that the object is in, if its kind has one. */
  public @Nullable JsonObject home(Attributes write) {
    return write.type().namespaced()
        ? store.get(BuiltinResources.NAMESPACES.type(), new ObjectKey("", write.key().namespace()))
        : null;
  }
}
