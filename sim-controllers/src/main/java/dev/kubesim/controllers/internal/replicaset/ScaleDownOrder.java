package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Which Pods a shrinking ReplicaSet gives up first. */
final class ScaleDownOrder {
  private static final String COST = "controller.kubernetes.io/pod-deletion-cost";
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]{1,10}");

  // Kubernetes goes straight to the UID when two ready times differ within one bucket. That is not a total order, which
  // a Java sort needs; going on to the later rules gives one of the outcomes that random UIDs could.
  private static final Comparator<Rank> ORDER =
      Comparator.<Rank, long[]>comparing(Rank::merits, Arrays::compare).thenComparing(Rank::uid);

  /** The first merit that differs decides, and the Pod with less of it goes. */
  @SuppressWarnings("ArrayRecordComponent") // Only ever put in order.
  private record Rank(JsonObject pod, long[] merits, String uid) {}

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
    long[] merits = {Pods.nodeName(pod).isEmpty() ? 0 : 1, phase, Pods.isReady(pod) ? 1 : 0,
        !cost.isEmpty() && INTEGER.matcher(cost).matches() ? Long.parseLong(cost) : 0, -neighbours,
        bucket(Pods.readySince(pod), now), -mostRestarts(pod, "containerStatuses", name -> true),
        -mostRestarts(pod, "initContainerStatuses", name -> isSidecar(pod, name)),
        bucket(Timestamps.parse(metadata.text("creationTimestamp")), now)};
    return new Rank(pod, merits, metadata.text("uid"));
  }

  private static long mostRestarts(JsonObject pod, String list, Predicate<String> counts) {
    long most = 0;
    for (JsonObject status : pod.object("status").array(list).objects()) {
      if (counts.test(status.text("name"))) {
        most = Math.max(most, status.integer("restartCount", 0));
      }
    }
    return most;
  }

  private static boolean isSidecar(JsonObject pod, String name) {
    return pod.object("spec").array("initContainers").objects().stream()
        .anyMatch(container -> container.text("name").equals(name) && container.text("restartPolicy").equals("Always"));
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
