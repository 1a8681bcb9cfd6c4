package dev.kubesim.controllers.internal.daemonset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * One Node, as one DaemonSet sees it.
 *
 * @param pods those on it or meant for it, the one with the best claim to stay first
 */
record Site(String node, Daemons.Fit fit, List<JsonObject> pods) {
  private static final Comparator<JsonObject> SENIORITY =
      Comparator.<JsonObject, Boolean>comparing(pod -> Pods.nodeName(pod).isEmpty())
          .thenComparing(WorkloadSpecs.OLDEST_FIRST);

  static List<Site> survey(Daemons daemons, List<JsonObject> nodes, List<JsonObject> pods) {
    Map<String, List<JsonObject>> byNode = pods.stream()
        .filter(pod -> !(Pods.isFinished(pod) && Metadata.isBeingDeleted(pod))).sorted(SENIORITY)
        .collect(Collectors.groupingBy(Daemons::nodeOf));
    return nodes.stream()
        .map(node -> new Site(Metadata.name(node), daemons.fit(node),
            byNode.getOrDefault(Metadata.name(node), List.of())))
        .toList();
  }

  boolean wanted() {
    return fit == Daemons.Fit.WANTED;
  }

  List<JsonObject> active() {
    return pods.stream().filter(Pods::isActive).toList();
  }
}
