package dev.kubesim.engine.internal.compare;

import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/**
 * What a cluster holds at rest, in a form that can be compared with another run's. It keeps no run alive.
 *
 * @param children by a name that is the same in every run
 * @param pods the live ones that are children, or that children own
 * @param podDeletions how many Pods the user's controllers have deleted so far
 * @param garbage the children that have outlived their owners, as they do where no garbage collector runs
 * @param reads what they have asked for: {@code PLURAL} for a kind, and for a read in the course of their work
 *     {@code PLURAL/NAME}, with no name for a list or a cache
 */
public record ClusterState(SortedMap<String, Child> children, List<ResourceState> resources, List<PodState> pods,
    int podDeletions, List<Garbage> garbage, Set<String> reads) {

  /** {@code owner} is the scenario's object at the top of its chain of owners. */
  public record PodState(ObjectKey key, JsonObject labels, Optional<ResourceId> owner, boolean ready, String waiting) {}

  /** {@code owner} is the scenario's object that it was left by, if that can still be told. */
  public record Garbage(Optional<ResourceId> owner) {}

  public Optional<ResourceState> resource(ResourceId id) {
    return resources.stream().filter(resource -> resource.id().is(id)).findFirst();
  }

  public boolean isKindRead(ResourceType type) {
    return reads.contains(type.plural());
  }

  /** Whether a reconcile may have read it, and not only a process as it started. */
  public boolean isReadAtWork(String plural, String name) {
    return reads.contains(plural + "/" + name) || reads.contains(plural + "/");
  }

  /** Whether an earlier resource of this name may have left children, which no fresh install has in its way. */
  boolean hasGarbageOf(ResourceId id) {
    return garbage.stream().anyMatch(it -> it.owner().map(id::is).orElse(true));
  }

  /** Those of this resource, or of none, that are meant to be ready and are not. */
  List<PodState> unready(ResourceId id) {
    return pods.stream().filter(pod -> !pod.ready() && pod.owner().map(id::is).orElse(true)).toList();
  }

  /** Every sign that the controllers could not do what this resource asks. */
  Set<String> troubles(ResourceId id) {
    Set<String> troubles = new HashSet<>();
    resource(id).ifPresent(resource -> {
      resource.complaints().forEach((path, value) -> troubles.add(path + "=" + value.replaceAll("\\d+", "")));
      if (resource.isFailing() || resource.told()) {
        troubles.add("fails " + resource.error().replaceAll("\\d+", ""));
      }
    });
    if (!unready(id).isEmpty()) {
      troubles.add("has Pods that are not ready");
    }
    return troubles;
  }
}
