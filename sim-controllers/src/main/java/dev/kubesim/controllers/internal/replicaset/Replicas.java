package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The active Pods of a store, by what controls them. Each list is a snapshot, sorted by key. */
final class Replicas {
  /** By the key of the namespace and the controller's UID, which is empty for an orphan. */
  private final Map<ObjectKey, SortedMap<ObjectKey, Replica>> families = new HashMap<>();

  Replicas(Store pods) {
    pods.onChange(this::changed);
  }

  List<Replica> controlledBy(JsonObject owner) {
    return family(owner, Metadata.uid(owner));
  }

  List<Replica> orphansBeside(JsonObject owner) {
    return family(owner, "");
  }

  private List<Replica> family(JsonObject owner, String uid) {
    SortedMap<ObjectKey, Replica> family = families.get(new ObjectKey(Metadata.namespace(owner), uid));
    return family == null ? List.of() : List.copyOf(family.values());
  }

  private void changed(Change change) {
    JsonObject before = change.before();
    JsonObject after = change.after();
    ObjectKey joined = after != null && Pods.isActive(after) ? familyOf(after) : null;
    if (before != null && !familyOf(before).equals(joined)) {
      families.computeIfPresent(familyOf(before), (unused, family) -> {
        family.remove(change.key());
        return family.isEmpty() ? null : family;
      });
    }
    if (joined != null) {
      families.computeIfAbsent(joined, unused -> new TreeMap<>()).put(change.key(), Replica.of(change.object()));
    }
  }

  private static ObjectKey familyOf(JsonObject pod) {
    return new ObjectKey(Metadata.namespace(pod), WorkloadSpecs.controllerUid(pod));
  }
}
