package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.LazyCaches;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.namespace.NamespaceController;
import dev.kubesim.controllers.internal.pods.NodeFit;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.storage.Storage;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Backoff;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Timestamps;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Binds each Pod to a Node that fits: by its preferences, then the fewest of its siblings, then the fewest Pods. */
public final class PodScheduler {
  private static final String NAME = "default-scheduler";
  private static final int WORKERS = 16;
  private static final int FEW = 20;
  private static final int SMALL_CLUSTER = 100;
  /** Enough for a Pod that prefers no Node to another. Taking Nodes in turns spreads it from its siblings. */
  private static final int SAMPLE = 3;
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(10));

  private final Manager manager;
  private final Informer pods;
  private final Informer nodes;
  private final LazyCaches caches = new LazyCaches(change -> retryUnschedulable(pod -> true));
  private final EventRecorder events;
  private final Choices ties;
  private final Controller<ObjectKey> controller;
  private final Placements placements = new Placements();
  private final Map<ObjectKey, JsonObject> unschedulable = new LinkedHashMap<>();
  private boolean needsNamespaces;
  private int nextNode;

  private PodScheduler(Manager manager) {
    this.manager = manager;
    this.pods = manager.informer(Pods.TYPE);
    this.nodes = manager.informer(Nodes.TYPE);
    this.events = EventRecorder.withoutSource(manager, NAME);
    this.ties = manager.choices("ties");
    this.controller = new Controller<>(manager, WORKERS, BACKOFF, key -> {
      JsonObject pod = pods.store().get(key);
      return pod != null && isWaiting(pod) ? pod : null;
    }, (key, run) -> caches.read(run, kindsFor(run.subject()), () -> reconcile(run)));
  }

  public static void start(Manager manager) {
    PodScheduler self = new PodScheduler(manager);
    self.pods.store().onChange(self::podChanged);
    self.nodes.store().onChange(change -> self.retryUnschedulable(pod -> true));
    self.controller.startAfter(List.of(self.pods, self.nodes));
  }

  private void podChanged(Change change) {
    JsonObject pod = change.object();
    JsonObject before = change.before();
    needsNamespaces |= Topology.selectsNamespaces(pod);
    unschedulable.remove(change.key());
    if (change.after() == null || Pods.isFinished(pod)) {
      release(pod);
    } else if (Pods.nodeName(pod).isEmpty()) {
      controller.enqueue(change.key());
    } else {
      placements.place(pod, Pods.nodeName(pod));
      if (before == null || Pods.nodeName(before).isEmpty() || Pods.isActive(before) != Pods.isActive(pod)) {
        retryUnschedulable(Topology::awaitsOthers);
      } else if (Metadata.generation(before) != Metadata.generation(pod)
          || !Metadata.labels(before).equals(Metadata.labels(pod))) {
        retryUnschedulable(other -> true);
      }
    }
  }

  private void release(JsonObject pod) {
    if (placements.remove(pod)) {
      retryUnschedulable(other -> true);
    }
  }

  private void retryUnschedulable(Predicate<JsonObject> concerned) {
    if (unschedulable.isEmpty()) {
      return;
    }
    List<ObjectKey> keys = unschedulable.values().stream().filter(concerned).map(ObjectKey::of).toList();
    for (ObjectKey key : keys) {
      unschedulable.remove(key);
      // Trying a crowd again for each Pod that leaves would be quadratic, so it backs off first.
      if (keys.size() > FEW) {
        controller.enqueueWithin(key, BACKOFF.first());
      } else {
        controller.enqueue(key);
      }
    }
  }

  private boolean isWaiting(JsonObject pod) {
    JsonObject spec = pod.object("spec");
    return Pods.isActive(pod) && !placements.has(pod) && spec.array("schedulingGates").isEmpty()
        && (spec.text("schedulerName").isEmpty() || spec.text("schedulerName").equals(NAME));
  }

  private List<ResourceType> kindsFor(JsonObject pod) {
    List<ResourceType> kinds =
        new ArrayList<>(Pods.claims(pod).isEmpty() ? List.of() : List.of(Storage.CLAIM, Storage.VOLUME, Storage.CLASS));
    if (needsNamespaces) {
      kinds.add(NamespaceController.TYPE);
    }
    return kinds;
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    // While it waited for a cache to fill, the Pod may have changed or gone.
    if (!pod.equals(pods.store().get(ObjectKey.of(pod))) || !caches.has(kindsFor(pod))) {
      reconcile.finish(Result.REQUEUE);
      return;
    }
    reconcile.cacheRead(nodes);
    Mounts mounts = new Mounts(pod, caches::get);
    Filter filter = new Filter(pod.object("spec"), Demand.of(pod), placements, mounts,
        new Topology(pod, nodes.store(), placements, this::labelsOfNamespace));
    List<JsonObject> fitting = new ArrayList<>();
    List<Objection> objections = new ArrayList<>();
    List<JsonObject> all = nodes.objects();
    int enough = enoughNodes(all.size(), pod, mounts);
    int first = enough < all.size() ? nextNode : 0;
    for (int i = 0; i < all.size() && fitting.size() < enough; i++) {
      JsonObject node = all.get((first + i) % all.size());
      filter.objection(node).ifPresentOrElse(objections::add, () -> fitting.add(node));
      nextNode = (first + i + 1) % all.size();
    }
    if (fitting.isEmpty()) {
      refuse(reconcile, objections, mounts.obstacle());
    } else if (mounts.awaitingNode().isEmpty()) {
      bind(reconcile, best(pod, fitting));
    } else {
      selectNode(reconcile, mounts.awaitingNode(), fitting);
    }
  }

  /** As in Kubernetes, a large cluster is searched in turns, and only until some Nodes fit. */
  private static int enoughNodes(int nodes, JsonObject pod, Mounts mounts) {
    if (nodes <= SMALL_CLUSTER || !mounts.awaitingNode().isEmpty()) {
      return nodes;
    }
    return pod.object("spec").has("affinity")
        ? Math.max(SMALL_CLUSTER, nodes * Math.max(5, 50 - nodes / 125) / 100)
        : SAMPLE;
  }

  private JsonObject labelsOfNamespace(String name) {
    JsonObject namespace = needsNamespaces ? caches.get(NamespaceController.TYPE).get(new ObjectKey("", name)) : null;
    return namespace == null ? JsonObject.EMPTY : Metadata.labels(namespace);
  }

  private String best(JsonObject pod, List<JsonObject> fitting) {
    List<String> best = new ArrayList<>();
    long[] lowest = {Long.MAX_VALUE};
    for (JsonObject node : fitting) {
      String name = Metadata.name(node);
      long[] cost = {NodeFit.reluctance(pod, node), -NodeFit.attraction(pod, node), placements.siblingsOn(name, pod),
          placements.used(name, "pods").longValue()};
      int order = Arrays.compare(cost, lowest);
      if (order < 0) {
        lowest = cost;
        best.clear();
      }
      if (order <= 0) {
        best.add(name);
      }
    }
    return ties.oneOf(best);
  }

  /** The Pod is tried again when its claims change. */
  private void selectNode(Reconcile reconcile, List<JsonObject> claims, List<JsonObject> fitting) {
    JsonObject pod = reconcile.subject();
    unschedulable.put(ObjectKey.of(pod), pod);
    String node = claims.stream().map(claim -> WorkloadSpecs.annotations(claim).text(Storage.SELECTED_NODE))
        .filter(name -> fitting.stream().map(Metadata::name).anyMatch(name::equals)).findFirst()
        .orElseGet(() -> best(pod, fitting));
    WritePlan writes = new WritePlan(reconcile.client());
    claims.stream().filter(claim -> !WorkloadSpecs.annotations(claim).text(Storage.SELECTED_NODE).equals(node))
        .forEach(
            claim -> writes.update(Storage.CLAIM, WorkloadSpecs.withAnnotation(claim, Storage.SELECTED_NODE, node)));
    writes.send(reconcile::finish);
  }

  private void bind(Reconcile reconcile, String node) {
    JsonObject pod = reconcile.subject();
    placements.place(pod, node);
    JsonObject binding = JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "Binding")
        .with("metadata", JsonObject.EMPTY.with("name", Metadata.name(pod)).with("uid", Metadata.uid(pod)))
        .with("target", JsonObject.EMPTY.with("kind", "Node").with("name", node));
    reconcile.client().send(ApiRequest.post(Requests.path(Pods.TYPE, pod) + "/binding", binding), reply -> {
      if (reply.ok()) {
        events.normal(pod, "Scheduled", "Successfully assigned " + ObjectKey.of(pod) + " to " + node);
        ignoredFields(pod.object("spec"))
            .forEach(field -> events.warning(pod, "NotSimulated", "kubesim's scheduler ignored " + field));
      } else {
        // The binding may have landed though its reply was lost, and the cache may show it already.
        JsonObject cached = pods.store().get(ObjectKey.of(pod));
        if (cached != null && Pods.nodeName(cached).isEmpty()) {
          release(pod);
        }
      }
      reconcile.finish(Result.doneIf(reply.okOrGone()));
    });
  }

  private static Stream<String> ignoredFields(JsonObject spec) {
    return Stream.concat(Stream.of("spec.resourceClaims").filter(unused -> spec.has("resourceClaims")),
        spec.array("volumes").objects().stream().filter(it -> it.has("ephemeral"))
            .map(it -> "the ephemeral volume " + it.text("name")));
  }

  private void refuse(Reconcile reconcile, List<Objection> objections, String overall) {
    JsonObject pod = reconcile.subject();
    String message =
        objections.isEmpty() ? "no nodes available to schedule pods" : Objection.summary(pod, objections, overall);
    unschedulable.put(ObjectKey.of(pod), pod);
    JsonObject status =
        Conditions.set(pod.object("status"),
            Conditions.of("PodScheduled", false, "Unschedulable", message).with("observedGeneration",
                Metadata.generation(pod)),
            Timestamps.format(manager.instant()));
    if (status.equals(pod.object("status"))) {
      reconcile.finish(Result.DONE);
      return;
    }
    events.warning(pod, "FailedScheduling", message);
    if (objections.stream().anyMatch(Objection::passing) && !pod.object("spec").text("preemptionPolicy").equals("Never")
        && placements.hasLowerPriorityThan(pod)) {
      events.warning(pod, "NotSimulated", "kubesim's scheduler does not preempt Pods of lower priority");
    }
    reconcile.client().send(Requests.updateStatus(Pods.TYPE, pod, status), reconcile::finishAfter);
  }

}
