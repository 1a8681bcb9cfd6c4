package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Signs that one resource has disturbed another of its kind. */
final class Isolation {
  private Isolation() {}

  /** What needs no other run to be seen. */
  static List<Discrepancy> judge(ResourceId target, ClusterState state) {
    ResourceState resource = state.resource(target).orElse(null);
    if (resource == null) {
      return List.of();
    }
    List<Discrepancy> found = new ArrayList<>();
    Collection<String> asked = FlatFields.of("spec", resource.object()).values();
    if (!resource.intruder().isEmpty() && asked.stream().noneMatch(it -> resource.intruder().endsWith("/" + it))) {
      found.add(Discrepancy.of(Discrepancy.Rule.ISOLATION, resource, "",
          "the children of " + target + " to be left alone by other resources", resource.intruder()));
    }
    for (Child child : state.children().values()) {
      JsonObject selector = child.object().object("spec").object("selector");
      // Resources whose specs give the same labels may be meant to serve together.
      if (!child.kind().equals("Service") || !child.isOwnedBy(target) || selector.isEmpty()
          || selector.names().stream().anyMatch(key -> asked.contains(selector.text(key)))) {
        continue;
      }
      for (ClusterState.PodState pod : state.pods()) {
        if (pod.owner().filter(target::isSiblingOf).isPresent()
            && pod.key().namespace().equals(Metadata.namespace(child.object()))
            && selector.names().stream().allMatch(key -> selector.text(key).equals(pod.labels().text(key)))) {
          found.add(Discrepancy.of(Discrepancy.Rule.ISOLATION, child, ".spec.selector",
              child + " to select only the Pods of " + target,
              "it also selects " + pod.key().name() + ", of " + pod.owner().orElseThrow()));
        }
      }
    }
    return found;
  }

  /** Whether an object that several resources share still has this value, though perhaps among others. */
  static boolean stillHolds(Map<String, String> fields, String path, String value) {
    String shape = FlatFields.shape(path);
    return path.startsWith(".metadata.ownerReferences") || fields.entrySet().stream().anyMatch(
        field -> FlatFields.shape(field.getKey()).equals(shape) && words(field.getValue()).containsAll(words(value)));
  }

  /** Whether {@code value} is {@code right}, but with another resource's name or namespace in place of this one's. */
  static boolean namesAnother(ResourceId target, ClusterState state, String right, String value) {
    ObjectKey own = target.key();
    for (ResourceState resource : state.resources()) {
      ObjectKey other = resource.id().key();
      if (resource.id().isSiblingOf(target)) {
        String renamed = right.replace(own.name(), other.name());
        if (value.equals(own.namespace().isEmpty() ? renamed : renamed.replace(own.namespace(), other.namespace()))) {
          return true;
        }
      }
    }
    return false;
  }

  private static Set<String> words(String text) {
    return new HashSet<>(List.of(text.split("[^\\w-]+", 0)));
  }
}
