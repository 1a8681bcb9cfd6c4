package dev.kubesim.controllers.internal.node;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;

/** Fails and removes the Pods that no kubelet ever will. */
public final class PodCollector {
  /** Kubernetes looks every 20 seconds, and waits another 40 for a missing Node. These are its average delays. */
  private static final Duration DELAY = Duration.ofSeconds(10);
  private static final Duration ORPHAN_DELAY = Duration.ofSeconds(50);

  private final Manager manager;
  private final PodWatch watch;

  private PodCollector(Manager manager) {
    this.manager = manager;
    this.watch = new PodWatch(manager);
  }

  /** Whether the Pod could need collecting while the Nodes that a cluster starts with are in service. */
  public static boolean mayConcern(JsonObject pod) {
    return Pods.nodeName(pod).isEmpty()
        ? Metadata.isBeingDeleted(pod)
        : !Nodes.INITIAL_NAMES.contains(Pods.nodeName(pod));
  }

  public static boolean isOutOfService(JsonObject node) {
    return !Conditions.holds(node.object("status"), "Ready") && node.object("spec").array("taints").objects().stream()
        .anyMatch(taint -> taint.text("key").equals("node.kubernetes.io/out-of-service"));
  }

  public static void start(Manager manager) {
    PodCollector self = new PodCollector(manager);
    self.watch.start(manager, self::reconcile);
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    JsonObject node = watch.nodeOf(pod);
    ReconcileClock agenda = new ReconcileClock(manager);
    boolean orphan = node.isEmpty() && !Pods.nodeName(pod).isEmpty();
    boolean stranded = Metadata.isBeingDeleted(pod) && (node.isEmpty() || isOutOfService(node));
    boolean collected = Pods.isFinished(pod) && pod.object("metadata").integer("deletionGracePeriodSeconds", 1) == 0;
    if (collected || !(orphan || stranded)) {
      watch.stopClock(pod);
      reconcile.finish(Result.DONE);
    } else if (!agenda.reached(watch.since(pod, agenda.now()).plus(orphan ? ORPHAN_DELAY : DELAY))) {
      reconcile.finish(agenda.result());
    } else if (orphan) {
      collectIfNodeIsGone(reconcile, agenda.stamp());
    } else {
      collect(reconcile, pod.object("status"));
    }
  }

  private static void collectIfNodeIsGone(Reconcile reconcile, String now) {
    JsonObject pod = reconcile.subject();
    reconcile.client().send(ApiRequest.get(Requests.path(Nodes.TYPE, new ObjectKey("", Pods.nodeName(pod)))), node -> {
      if (node.notFound()) {
        collect(reconcile, Conditions.set(pod.object("status"),
            Conditions.of("DisruptionTarget", true, "DeletionByPodGC", "PodGC: node no longer exists"), now));
      } else {
        reconcile.finish(Result.doneIf(node.ok()));
      }
    });
  }

  private static void collect(Reconcile reconcile, JsonObject status) {
    JsonObject pod = reconcile.subject();
    ApiRequest delete =
        ApiRequest.delete(Requests.path(Pods.TYPE, pod), Requests.onlyThis(pod).with("gracePeriodSeconds", 0));
    if (Pods.isFinished(pod)) {
      reconcile.client().send(delete, reconcile::finishAfter);
    } else {
      // The watch brings the failed Pod back, to be deleted.
      reconcile.client().send(Requests.updateStatus(Pods.TYPE, pod, status.with("phase", "Failed")),
          reconcile::finishAfter);
    }
  }
}
