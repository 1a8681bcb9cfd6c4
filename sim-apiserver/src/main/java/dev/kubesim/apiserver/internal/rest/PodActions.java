package dev.kubesim.apiserver.internal.rest;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.internal.kinds.BuiltinCodec;
import dev.kubesim.apiserver.internal.kinds.BuiltinResources;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.registry.Codec;
import dev.kubesim.apiserver.internal.schema.Trail;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.Cause;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.store.ObjectStore;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Binding a Pod to a node, and evicting it within its disruption budget. */
final class PodActions {
  private static final Codec BINDING = new BuiltinCodec("v1", "Binding", "io.k8s.api.core.v1.Binding");
  private static final Codec EVICTION = new BuiltinCodec("policy/v1", "Eviction", "io.k8s.api.policy.v1.Eviction");
  private static final Codec BETA_EVICTION =
      new BuiltinCodec("policy/v1beta1", "Eviction", "io.k8s.api.policy.v1.Eviction");
  private static final Answer DONE = new Answer(201, ApiFailure.status("Success").with("code", 201));

  private final ServerState cluster;
  private final AdmissionChain admission;
  private final Deletes deletes;

  PodActions(ServerState cluster, AdmissionChain admission, Deletes deletes) {
    this.cluster = cluster;
    this.admission = admission;
    this.deletes = deletes;
  }

  /** A Pod with no node has no kubelet to ask. */
  boolean hasNoLog(Call call) {
    return !cluster.require(call.resource(), call.key()).object("spec").has("nodeName");
  }

  Answer bind(Call call) {
    JsonObject binding = admission.admitView(call, BINDING, Bodies.decode(call, BINDING), null);
    String name = Metadata.name(binding);
    if (!call.target().name().isEmpty() && !call.target().name().equals(name)) {
      throw ApiFailure.badRequest("name in URL does not match name in Binding object");
    }
    ValidatedField target = ValidatedField.root(binding, null).at("target");
    target.at("kind").oneOf("Node");
    target.at("name").require();
    if (!target.causes().isEmpty()) {
      throw ApiFailure.unclassified(target.causes().get(0).field() + ": " + target.causes().get(0).message());
    }
    JsonObject pod = cluster.require(BuiltinResources.PODS, new ObjectKey(call.target().namespace(), name));
    Writes.checkUid(call, Metadata.uid(binding), pod);
    String version = binding.object("metadata").text("resourceVersion");
    if (!version.isEmpty() && !version.equals(pod.object("metadata").text("resourceVersion"))) {
      throw ApiFailure.modified(BuiltinResources.PODS.type(), name);
    }
    refuseIfUnbindable(pod, name);
    JsonObject annotations = binding.object("metadata").map((key, value) -> key.equals("annotations") ? value : null);
    JsonObject bound = pod.withPath(Json.of(target.at("name").text()), "spec", "nodeName")
        .with("metadata", MergePatch.apply(pod.object("metadata"), annotations));
    if (!call.dryRun()) {
      cluster.store().put(BuiltinResources.PODS.type(), withCondition(bound, "PodScheduled", "", ""));
    }
    return DONE;
  }

  private static void refuseIfUnbindable(JsonObject pod, String name) {
    JsonObject spec = pod.object("spec");
    String why = "";
    if (Metadata.isBeingDeleted(pod)) {
      why = "is being deleted, cannot be assigned to a host";
    } else if (spec.has("nodeName")) {
      why = "is already assigned to node " + spec.get("nodeName");
    } else if (spec.has("schedulingGates")) {
      why = "has non-empty .spec.schedulingGates";
    }
    if (!why.isEmpty()) {
      throw ApiFailure.conflict("", "pods/binding", name, "pod " + name + " " + why);
    }
  }

  private JsonObject withCondition(JsonObject pod, String type, String reason, String message) {
    JsonObject condition = StatusConditions.of(type, true, reason, message).with("lastProbeTime", Json.Null.INSTANCE);
    return StatusConditions.set(pod, condition, cluster.now());
  }

  Answer evict(Call call) {
    boolean beta = Bodies.object(call, EVICTION, new Trail()).text("apiVersion").equals("policy/v1beta1");
    Codec codec = beta ? BETA_EVICTION : EVICTION;
    JsonObject eviction = admission.admitView(call, codec, Bodies.decode(call, codec), null);
    if (!Metadata.name(eviction).equals(call.target().name())) {
      throw ApiFailure.badRequest("name in URL does not match name in Eviction object");
    }
    DeleteOptions given = DeleteOptions.of(eviction.object("deleteOptions"));
    boolean dryRun = given.dryRun() || call.dryRun();
    JsonObject pod = cluster.require(call.resource(), call.key());
    Deletes.checkPreconditions(call.type(), pod, given.preconditions());
    if (!Metadata.isBeingDeleted(pod)
        && !List.of("Pending", "Succeeded", "Failed").contains(pod.object("status").text("phase"))) {
      spendBudget(pod, dryRun);
    }
    if (!dryRun) {
      JsonObject marked = withCondition(pod, "DisruptionTarget", "EvictionByEvictionAPI", "Eviction API: evicting");
      deletes.delete(call, marked.equals(pod) ? pod : cluster.store().put(call.type(), marked),
          new DeleteOptions(given.gracePeriod(), given.policy(), JsonObject.EMPTY, false, false));
    }
    return DONE;
  }

  private void spendBudget(JsonObject pod, boolean dryRun) {
    List<JsonObject> budgets = ObjectStore
        .within(cluster.store().objects(BuiltinResources.BUDGETS.type()), Metadata.namespace(pod)).values().stream()
        .filter(budget -> budget.at("spec", "selector") instanceof JsonObject selector
            && LabelSelector.of(selector).matches(Metadata.labels(pod)))
        .toList();
    if (budgets.size() > 1) {
      throw ApiFailure.unclassified(
          "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.");
    }
    for (JsonObject budget : budgets) {
      JsonObject status = budget.object("status");
      long healthy = status.integer("currentHealthy", 0);
      long needed = status.integer("desiredHealthy", 0);
      if (!StatusConditions.isTrue(pod, "Ready") && ((needed > 0 && healthy >= needed)
          || budget.object("spec").text("unhealthyPodEvictionPolicy").equals("AlwaysAllow"))) {
        return;
      }
      if (status.integer("observedGeneration", 0) < Metadata.generation(budget)) {
        throw overBudget(budget, "is still being processed by the server.").retryAfter(10);
      }
      long allowed = status.integer("disruptionsAllowed", 0);
      if (allowed <= 0) {
        throw overBudget(budget, "needs " + needed + " healthy pods and has " + healthy + " currently");
      }
      if (!dryRun) {
        JsonObject spent = budget.with("status", status.with("disruptionsAllowed", allowed - 1)
            .withPath(Json.of(cluster.now()), "disruptedPods", Metadata.name(pod)));
        JsonObject exhausted =
            StatusConditions.of("DisruptionAllowed", false, "InsufficientPods", "").with("message", "")
                .withOptional("observedGeneration", status.get("observedGeneration"));
        cluster.putOwnStatus(BuiltinResources.BUDGETS, budget,
            allowed > 1 ? spent : StatusConditions.set(spent, exhausted, cluster.now()));
      }
    }
  }

  private static ApiFailure overBudget(JsonObject budget, String why) {
    return ApiFailure.of(429, "TooManyRequests", "Cannot evict pod as it would violate the pod's disruption budget.")
        .because(
            List.of(new Cause("DisruptionBudget", "The disruption budget " + Metadata.name(budget) + " " + why, "")));
  }
}
