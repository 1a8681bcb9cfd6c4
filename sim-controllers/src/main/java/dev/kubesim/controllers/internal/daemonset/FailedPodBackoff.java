package dev.kubesim.controllers.internal.daemonset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.NextLook;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.runtime.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Slows the replacement of Pods that keep failing on one Node, which would otherwise be a hot loop. */
final class FailedPodBackoff {
  private static final Duration FIRST = Duration.ofSeconds(1);
  private static final Duration LONGEST = Duration.ofMinutes(15);

  private final Scheduler clock;
  private final EventRecorder events;
  private final Map<ObjectKey, Map<String, Pause>> bySetAndNode = new HashMap<>();

  private record Pause(long generation, Instant start, Duration length) {}

  FailedPodBackoff(Scheduler clock, EventRecorder events) {
    this.clock = clock;
    this.events = events;
  }

  /** Whether {@code pod}, which has finished, is to be deleted now. If not, {@code wakeup} is told when. */
  boolean allow(JsonObject set, JsonObject pod, NextLook wakeup) {
    String node = Daemons.nodeOf(pod);
    String where = " daemon pod " + ObjectKey.of(pod) + " on node " + node;
    if (Pods.phase(pod).equals("Succeeded")) {
      events.normal(set, "SucceededDaemonPod", "Found succeeded" + where + ", will try to delete it");
      return true;
    }
    Instant now = clock.instant();
    Map<String, Pause> byNode = bySetAndNode.computeIfAbsent(ObjectKey.of(set), unused -> new HashMap<>());
    Pause last = byNode.get(node);
    Duration next = FIRST;
    if (last != null && last.generation() == Metadata.generation(set)
        && now.isBefore(last.start().plus(LONGEST.multipliedBy(2)))) {
      if (now.isBefore(last.start().plus(last.length()))) {
        wakeup.at(last.start().plus(last.length()));
        return false;
      }
      next = Collections.min(List.of(last.length().multipliedBy(2), LONGEST));
    }
    byNode.put(node, new Pause(Metadata.generation(set), now, next));
    events.warning(set, "FailedDaemonPod", "Found failed" + where + ", will try to kill it");
    return true;
  }

  void forget(ObjectKey set) {
    bySetAndNode.remove(set);
  }
}
