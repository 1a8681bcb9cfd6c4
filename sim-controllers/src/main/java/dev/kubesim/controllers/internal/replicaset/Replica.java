package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import java.util.ArrayList;
import java.util.List;

/** An active Pod, and what every reconcile of its ReplicaSet asks of it. That is read once for each change. */
record Replica(JsonObject pod, JsonObject labels, String node, boolean isReady) {
  static Replica of(JsonObject pod) {
    return new Replica(pod, Metadata.labels(pod), Pods.nodeName(pod), Pods.isReady(pod));
  }

  /** Siblings mostly share their labels, which are then matched once. */
  static List<Replica> matching(LabelSelector selector, List<Replica> replicas) {
    List<Replica> matching = new ArrayList<>(replicas.size());
    JsonObject matched = null;
    for (Replica replica : replicas) {
      if (replica.labels.equals(matched) || selector.matches(replica.labels)) {
        matched = replica.labels;
        matching.add(replica);
      }
    }
    return matching;
  }
}
