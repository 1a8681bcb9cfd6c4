package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.pods.Pods;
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
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Binds each Pod to the fitting Node that has the fewest of its siblings, and then the fewest Pods. */
public final class PodScheduler {
  private static final String NAME = "default-scheduler";
  private static final int WORKERS = 16;
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(10));

  private final Manager manager;
  private final Informer pods;
  private final Informer nodes;
  private final EventRecorder events;
  private final Choices ties;
  private final Controller<ObjectKey> controller;
  private final Placements placements = new Placements();
  private final Set<ObjectKey> unschedulable = new LinkedHashSet<>();

  private PodScheduler(Manager manager) {
    this.manager = manager;
    this.pods = manager.informer(Pods.TYPE);
    this.nodes = manager.informer(Nodes.TYPE);
    this.events = new EventRecorder(manager, NAME);
    this.ties = manager.choices("ties");
    this.controller = new Controller<>(manager, WORKERS, BACKOFF, key -> {
      JsonObject pod = pods.store().get(key);
      return pod != null && isWaiting(pod) ? pod : null;
    }, (key, run) -> reconcile(run));
  }

  public static void start(Manager manager) {
    PodScheduler self = new PodScheduler(manager);
    self.pods.store().onChange(self::podChanged);
    self.nodes.store().onChange(change -> self.retryUnschedulable());
    self.controller.startAfter(List.of(self.pods, self.nodes));
  }

  private void podChanged(Change change) {
    JsonObject pod = change.object();
    unschedulable.remove(change.key());
    if (change.after() == null || Pods.isFinished(pod)) {
      release(pod);
    } else if (!Pods.nodeName(pod).isEmpty()) {
      placements.place(pod, Pods.nodeName(pod));
    } else {
      controller.enqueue(change.key());
    }
  }

  private void release(JsonObject pod) {
    if (placements.remove(pod)) {
      retryUnschedulable();
    }
  }

  private void retryUnschedulable() {
    unschedulable.forEach(controller::enqueue);
    unschedulable.clear();
  }

  private boolean isWaiting(JsonObject pod) {
    JsonObject spec = pod.object("spec");
    return Pods.isActive(pod) && !placements.has(pod) && spec.array("schedulingGates").isEmpty()
        && (spec.text("schedulerName").isEmpty() || spec.text("schedulerName").equals(NAME));
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    reconcile.cacheRead(nodes);
    List<JsonObject> all = nodes.objects();
    List<JsonObject> fitting = new ArrayList<>();
    Map<String, Integer> objections = new TreeMap<>();
    for (JsonObject node : all) {
      NodeFit.objection(pod, node, placements.podsOn(Metadata.name(node)))
          .ifPresentOrElse(reason -> objections.merge(reason, 1, Integer::sum), () -> fitting.add(node));
    }
    if (!fitting.isEmpty()) {
      bind(reconcile, best(pod, fitting));
    } else if (all.isEmpty()) {
      refuse(reconcile, "no nodes available to schedule pods");
    } else {
      refuse(reconcile, objections.entrySet().stream().map(entry -> entry.getValue() + " " + entry.getKey()).sorted()
          .collect(Collectors.joining(", ", "0/" + all.size() + " nodes are available: ", ".")));
    }
  }

  private String best(JsonObject pod, List<JsonObject> fitting) {
    Comparator<JsonObject> order = Comparator.<JsonObject>comparingLong(node -> NodeFit.reluctance(pod, node))
        .thenComparingInt(node -> placements.siblingsOn(Metadata.name(node), pod))
        .thenComparingInt(node -> placements.podsOn(Metadata.name(node)));
    JsonObject first = fitting.stream().min(order).orElseThrow();
    return Metadata.name(ties.oneOf(fitting.stream().filter(node -> order.compare(node, first) == 0).toList()));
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
        NodeFit.ignoredRules(pod)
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

  private void refuse(Reconcile reconcile, String message) {
    JsonObject pod = reconcile.subject();
    unschedulable.add(ObjectKey.of(pod));
    JsonObject status = Conditions.set(pod.object("status"),
        Conditions.of("PodScheduled", false, "Unschedulable", message), Timestamps.format(manager.instant()));
    if (status.equals(pod.object("status"))) {
      reconcile.finish(Result.DONE);
      return;
    }
    events.warning(pod, "FailedScheduling", message);
    reconcile.client().send(Requests.updateStatus(Pods.TYPE, pod, status), reconcile::finishAfter);
  }
}
