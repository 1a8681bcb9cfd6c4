package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which Pods a shrinking ReplicaSet gives up first. */
final class ScaleDownOrder {
  private static final String COST = "controller.kubernetes.io/pod-deletion-cost";
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]{1,10}");

  // Kubernetes goes straight to the UID when two ready times differ within one bucket. That is not a total order, which
  // a Java sort needs; going on to the later rules gives one of the outcomes that random UIDs could.
  private static final Comparator<Rank> ORDER = Comparator.comparing(Rank::scheduled).thenComparingInt(Rank::phase)
      .thenComparing(Rank::ready).thenComparingLong(Rank::cost).thenComparingInt(rank -> -rank.neighbours())
      .thenComparingInt(Rank::readyFor).thenComparingLong(rank -> -rank.restarts())
      .thenComparingLong(rank -> -rank.sidecarRestarts()).thenComparingInt(Rank::age)
      .thenComparing(rank -> Metadata.uid(rank.pod()));

  private record Rank(JsonObject pod, boolean scheduled, int phase, boolean ready, long cost, int neighbours,
      int readyFor, long restarts, long sidecarRestarts, int age) {}

  private ScaleDownOrder() {}

  /** {@code pods}, first to go first. One that shares its node with more of the related Pods goes sooner. */
  static List<JsonObject> sort(List<JsonObject> pods, List<String> nodesOfRelated, Instant now) {
    Map<String, Integer> perNode = new HashMap<>();
    nodesOfRelated.forEach(node -> perNode.merge(node, 1, Integer::sum));
    return pods.stream().map(pod -> rank(pod, perNode.getOrDefault(Pods.nodeName(pod), 0), now)).sorted(ORDER)
        .map(Rank::pod).toList();
  }

  private static Rank rank(JsonObject pod, int neighbours, Instant now) {
    JsonObject metadata = pod.object("metadata");
    String cost = metadata.object("annotations").text(COST);
    int phase = switch (Pods.phase(pod)) {
      case "Running" -> 2;
      case "Unknown" -> 1;
      default -> 0;
    };
    List<String> sidecars = pod.object("spec").array("initContainers").objects().stream()
        .filter(container -> container.text("restartPolicy").equals("Always")).map(it -> it.text("name")).toList();
    List<JsonObject> sidecarStatuses = pod.object("status").array("initContainerStatuses").objects().stream()
        .filter(status -> sidecars.contains(status.text("name"))).toList();
    return new Rank(pod, !Pods.nodeName(pod).isEmpty(), phase, Pods.isReady(pod),
        INTEGER.matcher(cost).matches() ? Long.parseLong(cost) : 0, neighbours, bucket(Pods.readySince(pod), now),
        mostRestarts(pod.object("status").array("containerStatuses").objects()), mostRestarts(sidecarStatuses),
        bucket(Timestamps.parse(metadata.text("creationTimestamp")), now));
  }

  private static long mostRestarts(List<JsonObject> statuses) {
    return statuses.stream().mapToLong(status -> status.integer("restartCount", 0)).max().orElse(0);
  }

  /** Ages are compared by the binary logarithm of their nanoseconds, so Pods of about the same age tie. */
  private static int bucket(Optional<Instant> since, Instant now) {
    if (since.isEmpty()) {
      return -1;
    }
    Duration age = Duration.between(since.get(), now);
    return age.isNegative() || age.isZero() ? 0 : Math.getExponent((double) age.toSeconds() * 1e9 + age.toNanosPart());
  }
}
