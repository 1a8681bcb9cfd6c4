package dev.kubesim.controllers.internal.node;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import java.util.stream.Stream;

/** Deletes a Pod once it has been under a {@code NoExecute} taint for longer than it tolerates. */
public final class TaintEviction {
  private final Manager manager;
  private final PodWatch watch;
  private final EventRecorder events;

  private TaintEviction(Manager manager) {
    this.manager = manager;
    this.watch = new PodWatch(manager);
    this.events = new EventRecorder(manager, "taint-eviction-controller");
  }

  public static boolean evicts(JsonObject node) {
    return evicting(node).findAny().isPresent();
  }

  public static void start(Manager manager) {
    TaintEviction self = new TaintEviction(manager);
    self.watch.start(manager, self::reconcile);
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject pod = reconcile.subject();
    ReconcileClock agenda = new ReconcileClock(manager);
    long seconds = evicting(watch.nodeOf(pod)).mapToLong(taint -> patience(pod, taint)).min().orElse(Long.MAX_VALUE);
    if (seconds == Long.MAX_VALUE && watch.stopClock(pod)) {
      events.normal(pod, "TaintManagerEviction", "Cancelling deletion of Pod " + ObjectKey.of(pod));
    }
    if (seconds == Long.MAX_VALUE || Metadata.isBeingDeleted(pod)
        || !agenda.reached(watch.since(pod, agenda.now()), seconds)) {
      reconcile.finish(agenda.result());
      return;
    }
    WritePlan writes = new WritePlan(reconcile.client());
    JsonObject condition = Conditions.of("DisruptionTarget", true, "DeletionByTaintManager",
        "Taint manager: deleting due to NoExecute taint");
    JsonObject marked = pod.with("status", Conditions.set(pod.object("status"), condition, agenda.stamp()));
    if (!marked.equals(pod)) {
      writes.updateStatus(Pods.TYPE, marked)
          .onSuccess(() -> events.normal(pod, "TaintManagerEviction", "Marking for deletion Pod " + ObjectKey.of(pod)));
    }
    writes.delete(Pods.TYPE, pod);
    writes.send(reconcile::finish);
  }

  private static long patience(JsonObject pod, JsonObject taint) {
    return pod.object("spec").array("tolerations").objects().stream().filter(it -> Pods.tolerates(it, taint))
        .findFirst()
        .map(it -> it.integer("tolerationSeconds", Long.MAX_VALUE)).orElse(0L);
  }

  private static Stream<JsonObject> evicting(JsonObject node) {
    return node.object("spec").array("taints").objects().stream()
        .filter(it -> it.text("effect").equals(ConditionTaints.NO_EXECUTE));
  }
}
