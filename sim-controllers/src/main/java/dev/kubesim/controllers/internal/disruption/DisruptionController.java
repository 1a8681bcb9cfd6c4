package dev.kubesim.controllers.internal.disruption;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.LazyCaches;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Timestamps;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;

/** Works out how many Pods each PodDisruptionBudget can spare. */
public final class DisruptionController {
  public static final ResourceType TYPE =
      new ResourceType("policy", "v1", "PodDisruptionBudget", "poddisruptionbudgets", true);

  /** An evicted Pod that has not been deleted by then counts as healthy again. */
  private static final Duration DELETION_TIMEOUT = Duration.ofMinutes(2);
  private static final String CONDITION = "DisruptionAllowed";
  private static final String ALLOWED = "disruptionsAllowed";

  private final Manager manager;
  private final Informer budgets;
  private final Informer pods;
  private final Index budgetsByNamespace;
  private final Index podsByNamespace;
  private final LazyCaches workloads = new LazyCaches(this::enqueueNeighbours);
  private final EventRecorder events;
  private final Controller<ObjectKey> controller;

  private DisruptionController(Manager manager) {
    this.manager = manager;
    this.budgets = manager.informer(TYPE);
    this.pods = manager.informer(Pods.TYPE);
    this.budgetsByNamespace = budgets.store().index(budget -> List.of(Metadata.namespace(budget)));
    this.podsByNamespace = pods.store().index(pod -> List.of(Metadata.namespace(pod)));
    this.events = new EventRecorder(manager, "controllermanager");
    this.controller = new Controller<>(manager, 1, budgets.store()::get, (key, run) -> reconcile(run));
  }

  public static void start(Manager manager) {
    DisruptionController self = new DisruptionController(manager);
    self.budgets.store().onChange(change -> self.controller.enqueue(change.key()));
    self.pods.store().onChange(self::enqueueNeighbours);
    self.controller.startAfter(List.of(self.budgets, self.pods));
  }

  private void enqueueNeighbours(Change change) {
    budgetsByNamespace.get(change.key().namespace()).stream().map(ObjectKey::of).forEach(controller::enqueue);
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject budget = reconcile.subject();
    JsonObject spec = budget.object("spec");
    LabelSelector selector = WorkloadSpecs.selector(budget);
    reconcile.cacheRead(pods);
    List<JsonObject> covered = podsByNamespace.get(Metadata.namespace(budget)).stream()
        .filter(pod -> spec.has("selector") && selector.matches(Metadata.labels(pod))).toList();
    ReconcileClock agenda = new ReconcileClock(manager);
    if (!spec.has("maxUnavailable") && !(spec.get("minAvailable") instanceof Json.Text)) {
      write(reconcile, status(budget, covered, spec.has("minAvailable") ? covered.size() : 0, agenda), agenda,
          () -> noteIfEmpty(budget, covered));
      return;
    }
    ExpectedPods scales = new ExpectedPods(reconcile, workloads);
    scales.count(covered, () -> {
      if (scales.problem().isEmpty()) {
        write(reconcile, status(budget, covered, scales.total(), agenda), agenda, () -> {
          noteIfEmpty(budget, covered);
          noteUnmanaged(budget, covered);
        });
      } else {
        JsonObject closed = Conditions.set(budget.object("status").with(ALLOWED, 0),
            Conditions.of(CONDITION, false, "SyncFailed", scales.problem()), agenda.stamp());
        write(reconcile, closed, agenda, () -> events.warning(budget, "CalculateExpectedPodCountFailed",
            "Failed to calculate the number of expected pods: " + scales.problem()));
      }
    });
  }

  private static JsonObject status(JsonObject budget, List<JsonObject> covered, long expected, ReconcileClock agenda) {
    JsonObject spec = budget.object("spec");
    JsonObject old = budget.object("status");
    long desired = spec.has("maxUnavailable")
        ? Math.max(0, expected - WorkloadSpecs.resolve(spec.get("maxUnavailable"), expected, RoundingMode.UP))
        : WorkloadSpecs.resolve(spec.get("minAvailable"), expected, RoundingMode.UP);
    JsonObject disrupted = JsonObject.EMPTY;
    long healthy = 0;
    for (JsonObject pod : covered.stream().filter(it -> !Metadata.isBeingDeleted(it)).toList()) {
      String evicted = old.object("disruptedPods").text(Metadata.name(pod));
      if (Timestamps.parse(evicted).filter(time -> !agenda.reached(time.plus(DELETION_TIMEOUT))).isPresent()) {
        disrupted = disrupted.with(Metadata.name(pod), evicted);
      } else if (Pods.isReady(pod)) {
        healthy++;
      }
    }
    long allowed = expected <= 0 ? 0 : Math.max(0, healthy - desired);
    long generation = Metadata.generation(budget);
    JsonObject status =
        old.with("observedGeneration", generation).with(ALLOWED, allowed).with("currentHealthy", healthy)
            .with("desiredHealthy", desired).with("expectedPods", expected)
            .withOptional("disruptedPods", disrupted.isEmpty() ? null : disrupted);
    status = Conditions.set(status,
        Conditions.of(CONDITION, allowed > 0, allowed > 0 ? "SufficientPods" : "InsufficientPods", ""), agenda.stamp());
    return status.with("conditions",
        status.array("conditions")
            .mapObjects(it -> it.text("type").equals(CONDITION) ? it.with("observedGeneration", generation) : it));
  }

  private void noteIfEmpty(JsonObject budget, List<JsonObject> covered) {
    if (covered.isEmpty()) {
      events.normal(budget, "NoPods", "No matching pods found");
    }
  }

  private void noteUnmanaged(JsonObject budget, List<JsonObject> covered) {
    if (covered.stream().anyMatch(pod -> Metadata.controller(pod).isEmpty())) {
      events.warning(budget, "UnmanagedPods",
          "Pods selected by this PodDisruptionBudget (selector: " + WorkloadSpecs.selector(budget)
              + ") were found to be unmanaged. To count them, set spec.minAvailable to an integer.");
    }
  }

  /** The write is conditional, or it could hand back a disruption that an eviction has just used. */
  private static void write(Reconcile reconcile, JsonObject status, ReconcileClock agenda, Runnable onChange) {
    if (status.equals(reconcile.subject().object("status"))) {
      reconcile.finish(agenda.result());
      return;
    }
    reconcile.client().send(Requests.updateStatus(TYPE, reconcile.subject(), status), reply -> {
      if (reply.ok()) {
        onChange.run();
      }
      reconcile.finish(agenda.resultAfter(reply));
    });
  }
}
