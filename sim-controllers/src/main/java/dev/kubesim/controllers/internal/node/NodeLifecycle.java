package dev.kubesim.controllers.internal.node;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Gives up on a Node whose kubelet has gone silent, and taints each Node as its conditions say. There are no
 * heartbeats, which would keep a cluster from resting: it reads the annotation that kills a kubelet.
 */
public final class NodeLifecycle {
  private static final Duration GRACE = Duration.ofSeconds(50);
  private static final List<String> REPORTED = List.of("MemoryPressure", "DiskPressure", "PIDPressure", "Ready");

  private final Manager manager;
  private final Informer nodes;
  private final EventRecorder events;
  private final Map<ObjectKey, Silence> silences = new HashMap<>();
  private final Set<ObjectKey> ready = new HashSet<>();
  private final Set<ObjectKey> notReady = new TreeSet<>();

  /** Each Pod is marked once, or a kubelet that is back before the cache shows it would be fought with. */
  private record Silence(Instant since, Set<String> markedPods) {}

  private NodeLifecycle(Manager manager) {
    this.manager = manager;
    this.nodes = manager.informer(Nodes.TYPE);
    this.events = new EventRecorder(manager, "node-controller");
  }

  public static boolean hasWork(JsonObject node) {
    return Nodes.hasFailed(node) || !ConditionTaints.of(node, true, "").equals(taints(node));
  }

  public static void start(Manager manager) {
    NodeLifecycle self = new NodeLifecycle(manager);
    Controller<ObjectKey> controller =
        manager.controller(self.nodes, Controller.Options.DEFAULT.withWorkers(8), self::reconcile);
    self.nodes.store().onChange(change -> {
      if (change.after() == null || !Nodes.hasFailed(change.object())) {
        self.silences.remove(change.key());
      }
      boolean anyWasReady = !self.ready.isEmpty();
      self.ready.remove(change.key());
      self.notReady.remove(change.key());
      if (change.after() != null) {
        (isReady(change.object()) ? self.ready : self.notReady).add(change.key());
      }
      if (anyWasReady == self.ready.isEmpty()) {
        self.notReady.forEach(controller::enqueue);
      }
    });
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject node = reconcile.subject();
    ReconcileClock agenda = new ReconcileClock(manager);
    Silence silence = Nodes.hasFailed(node)
        ? silences.computeIfAbsent(ObjectKey.of(node), unused -> new Silence(agenda.now(), new HashSet<>()))
        : null;
    boolean lost = Conditions.find(node.object("status"), "Ready").text("status").equals("Unknown");
    // With no Node left to go to, the fault is more likely the control plane's, and nothing is evicted.
    List<JsonObject> taints =
        ConditionTaints.of(node, !ready.isEmpty(), agenda.stamp());
    if (silence != null && !lost && agenda.reached(silence.since().plus(GRACE))) {
      giveUp(reconcile, agenda.stamp());
    } else if (!taints.equals(taints(node))) {
      reconcile.client().send(
          ApiRequest.put(Requests.path(Nodes.TYPE, node), node.withPath(JsonArray.copyOf(taints), "spec", "taints")),
          reconcile::finishAfter);
    } else if (silence != null && lost) {
      reconcile.read(Pods.TYPE, pods -> markPods(reconcile, pods.list(), silence.markedPods()));
    } else {
      reconcile.finish(agenda.result());
    }
  }

  private void giveUp(Reconcile reconcile, String now) {
    JsonObject node = reconcile.subject();
    JsonObject status = node.object("status");
    for (String type : REPORTED) {
      status = Conditions.set(status, Conditions.find(status, type).with("type", type).with("status", "Unknown")
          .with("reason", "NodeStatusUnknown").with("message", "Kubelet stopped posting node status."), now);
    }
    reconcile.client().send(Requests.updateStatus(Nodes.TYPE, node, status), reply -> {
      if (reply.ok()) {
        events.normal(node, "NodeNotReady", "Node " + Metadata.name(node) + " status is now: NodeNotReady");
      }
      reconcile.finishAfter(reply);
    });
  }

  private void markPods(Reconcile reconcile, List<JsonObject> pods, Set<String> marked) {
    WritePlan writes = new WritePlan(reconcile.client());
    String now = Timestamps.format(manager.instant());
    for (JsonObject pod : pods) {
      if (Pods.nodeName(pod).equals(Metadata.name(reconcile.subject())) && Pods.isReady(pod)
          && !marked.contains(Metadata.uid(pod))) {
        writes
            .updateStatus(Pods.TYPE,
                pod.with("status", Conditions.set(pod.object("status"), Conditions.of("Ready", false), now)))
            .tolerating(Reply::notFound).onSuccess(() -> {
              marked.add(Metadata.uid(pod));
              events.warning(pod, "NodeNotReady", "Node is not ready");
            });
      }
    }
    writes.send(reconcile::finish);
  }

  private static boolean isReady(JsonObject node) {
    return Conditions.holds(node.object("status"), "Ready");
  }

  private static List<JsonObject> taints(JsonObject node) {
    return node.object("spec").array("taints").objects();
  }
}
