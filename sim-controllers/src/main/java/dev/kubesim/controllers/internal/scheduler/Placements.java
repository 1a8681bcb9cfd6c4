package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.model.Quantities;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Which Pods are on which Node, counting bindings that the cache does not show yet. */
final class Placements {
  private final Map<String, Placed> byUid = new LinkedHashMap<>();
  private final Map<String, Placed> repellers = new LinkedHashMap<>();
  private final Map<String, Map<String, BigDecimal>> usedByNode = new HashMap<>();
  private final Map<String, BigDecimal> amounts = new HashMap<>();
  private final Map<Family, Integer> perFamily = new HashMap<>();
  private final NavigableMap<Long, Integer> perPriority = new TreeMap<>();

  record Placed(JsonObject pod, String node, Demand demand) {}

  /** Pods with no controller make one family. */
  private record Family(String node, String controllerUid) {}

  boolean has(JsonObject pod) {
    return byUid.containsKey(Metadata.uid(pod));
  }

  Collection<Placed> all() {
    return byUid.values();
  }

  /** Those with required anti-affinity. */
  Collection<Placed> repellers() {
    return repellers.values();
  }

  BigDecimal used(String node, String resource) {
    return usedByNode.getOrDefault(node, Map.of()).getOrDefault(resource, BigDecimal.ZERO);
  }

  /** Parses what a Node has to offer, which few Nodes differ in. */
  BigDecimal amount(String text) {
    return amounts.computeIfAbsent(text, Quantities::parse);
  }

  int siblingsOn(String node, JsonObject pod) {
    return perFamily.getOrDefault(new Family(node, WorkloadSpecs.controllerUid(pod)), 0);
  }

  boolean hasLowerPriorityThan(JsonObject pod) {
    return perPriority.lowerKey(priority(pod)) != null;
  }

  private static long priority(JsonObject pod) {
    return pod.object("spec").integer("priority", 0);
  }

  void place(JsonObject pod, String node) {
    Placed before = byUid.get(Metadata.uid(pod));
    if (before != null && before.node().equals(node) && before.pod().object("spec").equals(pod.object("spec"))
        && WorkloadSpecs.controllerUid(before.pod()).equals(WorkloadSpecs.controllerUid(pod))) {
      Placed same = new Placed(pod, node, before.demand());
      byUid.put(Metadata.uid(pod), same);
      repellers.replace(Metadata.uid(pod), same);
      return;
    }
    remove(pod);
    Placed placed = new Placed(pod, node, Demand.of(pod));
    byUid.put(Metadata.uid(pod), placed);
    if (!Topology.antiAffinity(pod).isEmpty()) {
      repellers.put(Metadata.uid(pod), placed);
    }
    count(placed, 1);
  }

  /** Says whether that made room. */
  boolean remove(JsonObject pod) {
    Placed placed = byUid.remove(Metadata.uid(pod));
    if (placed != null) {
      repellers.remove(Metadata.uid(pod));
      count(placed, -1);
    }
    return placed != null;
  }

  private void count(Placed placed, int sign) {
    Map<String, BigDecimal> used = usedByNode.computeIfAbsent(placed.node(), unused -> new HashMap<>());
    placed.demand().amounts()
        .forEach((name, amount) -> used.merge(name, sign < 0 ? amount.negate() : amount, BigDecimal::add));
    perPriority.merge(priority(placed.pod()), sign, (a, b) -> a + b == 0 ? null : a + b);
    perFamily.merge(new Family(placed.node(), WorkloadSpecs.controllerUid(placed.pod())), sign,
        (a, b) -> a + b == 0 ? null : a + b);
  }
}
