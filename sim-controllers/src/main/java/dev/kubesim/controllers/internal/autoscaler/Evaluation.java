package dev.kubesim.controllers.internal.autoscaler;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.EventRecorder;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One look at one autoscaler: from its target's load to a new count, a status and Events. */
final class Evaluation {
  private static final String ABLE = "AbleToScale";
  private static final String ACTIVE = "ScalingActive";
  private static final String METRICS = "currentMetrics";

  private final Reconcile reconcile;
  private final JsonObject autoscaler;
  private final Stabilizer damper;
  private final EventRecorder events;
  private final Instant now;
  private final Consumer<Outcome> then;
  private JsonObject status;
  private boolean recommended;
  private boolean unsettled;

  /**
   * How it went.
   *
   * @param recommended whether the metrics gave a count
   * @param unsettled whether the next look may differ although nothing changes
   */
  record Outcome(JsonObject status, boolean recommended, boolean unsettled) {}

  Evaluation(Reconcile reconcile, Stabilizer damper, EventRecorder events, Instant now, Consumer<Outcome> then) {
    this.reconcile = reconcile;
    this.autoscaler = reconcile.subject();
    this.damper = damper;
    this.events = events;
    this.now = now;
    this.then = then;
    this.status = autoscaler.object("status");
  }

  void withoutTarget(String error, boolean passing) {
    events.warning(autoscaler, "FailedGetScale", error);
    set(ABLE, false, "FailedGetScale", "the HPA controller was unable to get the target's current scale: " + error);
    unsettled = passing;
    finish();
  }

  /** {@code rivals} are all the autoscalers of this target, and {@code pods} finds Pods by a selector. */
  void run(Targets.Target target, List<JsonObject> rivals, Function<LabelSelector, List<JsonObject>> pods) {
    set(ABLE, true, "SucceededGetScale", "the HPA controller was able to get the target's current scale");
    long current = target.replicas();
    long least = autoscaler.object("spec").integer("minReplicas", 1);
    long most = autoscaler.object("spec").integer("maxReplicas", 1);
    damper.begin(current, now);
    status = WorkloadSpecs.withCount(status, "currentReplicas", current).with(METRICS, Json.Null.INSTANCE);
    String selector = target.scale().object("status").text("selector");
    if (current == 0 && least > 0) {
      set(ACTIVE, false, "ScalingDisabled", "scaling is disabled since the replica count of the target is zero");
      scale(target, 0, "");
    } else if (current > most) {
      scale(target, most, "Current number of replicas above Spec.MaxReplicas");
    } else if (current < least) {
      scale(target, least, "Current number of replicas below Spec.MinReplicas");
    } else if (rivals.size() > 1) {
      String error = "pods by selector " + selector + " are controlled by multiple HPAs: "
          + rivals.stream().map(rival -> ObjectKey.of(rival).toString()).collect(Collectors.joining(" ", "[", "]"));
      events.warning(autoscaler, "AmbiguousSelector", error);
      inactive("AmbiguousSelector", error, error);
    } else {
      parse(selector).ifPresent(parsed -> follow(target, new Load(target, pods.apply(parsed))));
    }
  }

  /** Finishes the evaluation if there is no selector to be had. */
  private Optional<LabelSelector> parse(String selector) {
    if (selector.isEmpty()) {
      events.warning(autoscaler, "SelectorRequired", "selector is required");
      inactive("InvalidSelector", "the HPA target's scale is missing a selector", "selector is required");
      return Optional.empty();
    }
    try {
      return Optional.of(LabelSelector.parse(selector));
    } catch (IllegalArgumentException e) {
      String error = "couldn't convert selector into a corresponding internal selector object: " + e.getMessage();
      events.warning(autoscaler, "InvalidSelector", error);
      inactive("InvalidSelector", error, error);
      return Optional.empty();
    }
  }

  private void follow(Targets.Target target, Load load) {
    List<Reading.Missing> missing = new ArrayList<>();
    List<JsonObject> shown = new ArrayList<>();
    Reading.Proposal highest = null;
    for (JsonObject metric : autoscaler.object("spec").array("metrics").objects()) {
      Reading reading = load.read(metric);
      if (reading instanceof Reading.Proposal proposal) {
        highest = highest == null || proposal.replicas() > highest.replicas() ? proposal : highest;
        shown.add(proposal.status());
      } else if (reading instanceof Reading.Missing gap) {
        events.warning(autoscaler, gap.reason(), gap.error());
        missing.add(gap);
        shown.add(JsonObject.EMPTY.with("type", ""));
      }
    }
    status = status.with(METRICS, JsonArray.copyOf(shown));
    // A metric that cannot be read might have asked for more, so it forbids a scale-down but not a scale-up.
    if (highest == null || (!missing.isEmpty() && highest.replicas() < target.replicas())) {
      Reading.Missing first = missing.get(0);
      inactive(first.reason(), "the HPA was unable to compute the replica count: " + first.error(),
          "invalid metrics (" + missing.size() + " invalid out of " + shown.size() + "), first error is: failed to get "
              + first.metric() + " metric value: " + first.error());
      return;
    }
    set(ACTIVE, true, "ValidMetricFound",
        "the HPA was able to successfully calculate a replica count from " + highest.source());
    Stabilizer.Decision decision = damper.decide(autoscaler.object("spec"), target.replicas(), highest.replicas(), now);
    set(decision.ableToScale());
    set(decision.limited());
    recommended = true;
    unsettled = decision.waiting();
    scale(target, decision.replicas(),
        highest.replicas() > target.replicas() ? highest.source() + " above target" : "All metrics below target");
  }

  private void inactive(String reason, String message, String error) {
    set(ACTIVE, false, reason, message);
    events.warning(autoscaler, "FailedComputeMetricsReplicas", error);
    finish();
  }

  private void scale(Targets.Target target, long replicas, String reason) {
    if (replicas == target.replicas()) {
      status = status.with("desiredReplicas", replicas);
      finish();
      return;
    }
    String message = "New size: " + replicas + "; reason: " + reason;
    JsonObject scale = target.scale().withPath(Json.of(replicas), "spec", "replicas");
    reconcile.client().send(ApiRequest.put(target.scalePath(), scale), reply -> {
      unsettled |= reply.ok() || Targets.isPassing(reply);
      if (reply.ok()) {
        damper.scaled(replicas - target.replicas(), now);
        events.normal(autoscaler, "SuccessfulRescale", message);
        set(ABLE, true, "SucceededRescale", "the HPA controller was able to update the target scale to " + replicas);
        status = status.with("desiredReplicas", replicas).with("lastScaleTime", Timestamps.format(now));
      } else {
        events.warning(autoscaler, "FailedRescale", message + "; error: " + reply.message());
        set(ABLE, false, "FailedUpdateScale",
            "the HPA controller was unable to update the target scale: " + reply.message());
      }
      finish();
    });
  }

  private void set(String type, boolean holds, String reason, String message) {
    set(Conditions.of(type, holds, reason, message));
  }

  private void set(JsonObject condition) {
    status = Conditions.set(status, condition, Timestamps.format(now));
  }

  private void finish() {
    then.accept(new Outcome(status, recommended, unsettled));
  }
}
