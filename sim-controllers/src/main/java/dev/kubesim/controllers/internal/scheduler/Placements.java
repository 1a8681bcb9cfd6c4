package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.Map;

/** Which Pods are on which Node, counting bindings that the cache does not show yet. */
final class Placements {
  private final Map<String, Placement> byPod = new HashMap<>();
  private final Map<String, Integer> perNode = new HashMap<>();
  private final Map<Placement, Integer> perFamily = new HashMap<>();

  /** Pods with no controller make one family. */
  private record Placement(String node, String controllerUid) {
    static Placement of(JsonObject pod, String node) {
      return new Placement(node, Metadata.controller(pod).map(OwnerReference::uid).orElse(""));
    }
  }

  boolean has(JsonObject pod) {
    return byPod.containsKey(Metadata.uid(pod));
  }

  int podsOn(String node) {
    return perNode.getOrDefault(node, 0);
  }

  int siblingsOn(String node, JsonObject pod) {
    return perFamily.getOrDefault(Placement.of(pod, node), 0);
  }

  void place(JsonObject pod, String node) {
    remove(pod);
    Placement placement = Placement.of(pod, node);
    byPod.put(Metadata.uid(pod), placement);
    perNode.merge(node, 1, Integer::sum);
    perFamily.merge(placement, 1, Integer::sum);
  }

  /** Says whether that made room. */
  boolean remove(JsonObject pod) {
    Placement placement = byPod.remove(Metadata.uid(pod));
    if (placement != null) {
      perNode.computeIfPresent(placement.node(), (node, count) -> count == 1 ? null : count - 1);
      perFamily.computeIfPresent(placement, (family, count) -> count == 1 ? null : count - 1);
    }
    return placement != null;
  }
}
