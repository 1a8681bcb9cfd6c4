package dev.kubesim.controllers.internal.disruption;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.KindDiscovery;
import dev.kubesim.controllers.internal.kit.LazyCaches;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** How many Pods the controllers of some Pods want in all. */
final class ExpectedPods {
  private static final List<ResourceType> CACHED =
      List.of(WorkloadSpecs.REPLICA_SET, WorkloadSpecs.DEPLOYMENT, WorkloadSpecs.STATEFUL_SET,
          WorkloadSpecs.REPLICATION_CONTROLLER);

  private final Reconcile reconcile;
  private final LazyCaches caches;
  private final Map<String, Long> replicasByUid = new HashMap<>();
  private String problem = "";

  ExpectedPods(Reconcile reconcile, LazyCaches caches) {
    this.reconcile = reconcile;
    this.caches = caches;
  }

  long total() {
    return replicasByUid.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Why there is no total, or else empty. */
  String problem() {
    return problem;
  }

  /** Runs {@code then} when all are counted, or fails the reconcile. */
  void count(List<JsonObject> pods, Runnable then) {
    Map<String, JsonObject> onePerController = new LinkedHashMap<>();
    pods.stream().filter(pod -> Metadata.controller(pod).isPresent())
        .forEach(pod -> onePerController.putIfAbsent(WorkloadSpecs.controllerUid(pod), pod));
    next(onePerController.values().iterator(), then);
  }

  private void next(Iterator<JsonObject> pods, Runnable then) {
    if (pods.hasNext() && problem.isEmpty()) {
      JsonObject pod = pods.next();
      add(pod, Metadata.controller(pod).orElseThrow(), () -> reconcile.spend(Duration.ZERO, () -> next(pods, then)));
    } else {
      then.run();
    }
  }

  private void add(JsonObject pod, OwnerReference owner, Runnable then) {
    ObjectKey key = new ObjectKey(Metadata.namespace(pod), owner.name());
    Optional<ResourceType> cached = CACHED.stream().filter(type -> names(owner, type)).findFirst();
    if (cached.isEmpty()) {
      KindDiscovery.deletableTypes(reconcile.client(), types -> ask(pod, owner, types, then),
          () -> reconcile.finish(Result.FAILED));
      return;
    }
    caches.read(reconcile, List.of(cached.get()), () -> {
      JsonObject found = Objects.requireNonNullElse(caches.get(cached.get()).get(key), JsonObject.EMPTY);
      Optional<OwnerReference> deployment =
          Metadata.controller(found)
              .filter(it -> names(owner, WorkloadSpecs.REPLICA_SET) && names(it, WorkloadSpecs.DEPLOYMENT));
      if (deployment.isPresent()) {
        add(pod, deployment.get(), then);
      } else {
        note(pod, owner, found);
        then.run();
      }
    });
  }

  private void ask(JsonObject pod, OwnerReference owner, List<ResourceType> types, Runnable then) {
    ResourceType type = types.stream().filter(it -> names(owner, it)).findFirst().orElse(null);
    if (type == null) {
      note(pod, owner, JsonObject.EMPTY);
      then.run();
      return;
    }
    String path = Requests.path(type, new ObjectKey(Metadata.namespace(pod), owner.name()));
    reconcile.client().sendAll(List.of(ApiRequest.get(path), ApiRequest.get(path + "/scale")), replies -> {
      Reply scale = replies.get(1);
      if (!replies.stream().allMatch(Reply::okOrGone)) {
        reconcile.finish(Result.FAILED);
        return;
      }
      if (replies.get(0).ok() && !scale.ok()) {
        problem = type.plural() + (type.group().isEmpty() ? "" : "." + type.group())
            + " does not implement the scale subresource";
      } else {
        note(pod, owner, scale.body());
      }
      then.run();
    });
  }

  private void note(JsonObject pod, OwnerReference owner, JsonObject found) {
    if (Metadata.uid(found).equals(owner.uid())) {
      replicasByUid.put(owner.uid(), found.object("spec").integer("replicas", 0));
    } else {
      problem = "found no controllers for pod \"" + Metadata.name(pod) + "\"";
    }
  }

  private static boolean names(OwnerReference owner, ResourceType type) {
    String apiVersion = owner.apiVersion();
    return owner.kind().equals(type.kind())
        && apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))).equals(type.group());
  }
}
