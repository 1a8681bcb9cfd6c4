package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.fields.FieldSet;
import dev.kubesim.apiserver.internal.model.StatusConditions;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.PodRules;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A Pod gets a priority, tolerations and a class of service, and time to shut down if it is running somewhere. */
final class PodStrategy extends PlainStrategy {
  private static final Map<String, String> SELECTABLE = byPath("spec.nodeName", "spec.restartPolicy",
      "spec.schedulerName", "spec.serviceAccountName", "spec.hostNetwork", "status.phase", "status.podIP",
      "status.podIPs",
      "status.nominatedNodeName");
  private static final FieldSet NOT_STATUS =
      FieldSet.of("spec", "metadata.deletionTimestamp", "metadata.ownerReferences");
  private static final List<JsonObject> TOLERATIONS = List.of(briefly("not-ready"), briefly("unreachable"));

  PodStrategy() {
    super(PodRules::pod, Trait.GENERATION, Trait.RETURNS_DELETED);
  }

  private static JsonObject briefly(String taint) {
    return JsonObject.EMPTY.with("key", "node.kubernetes.io/" + taint).with("operator", "Exists")
        .with("effect", "NoExecute").with("tolerationSeconds", 300);
  }

  @Override
  public JsonObject withBlanksOf(JsonObject sent, JsonObject pod) {
    return JsonObject.EMPTY.equals(sent.at("spec", "overhead"))
        ? pod.withPath(JsonObject.EMPTY, "spec", "overhead")
        : pod;
  }

  @Override
  public JsonObject admit(JsonObject pod, @Nullable JsonObject old, WriteContext context) {
    JsonObject spec = pod.object("spec");
    for (JsonObject standard : TOLERATIONS) {
      JsonArray tolerations = spec.array("tolerations");
      if (tolerations.objects().stream()
          .noneMatch(given -> covers(given, standard, "key") && covers(given, standard, "effect"))) {
        spec = spec.with("tolerations", tolerations.plus(standard));
      }
    }
    if (old == null) {
      String name = Metadata.name(pod).isEmpty() ? pod.object("metadata").text("generateName") : Metadata.name(pod);
      return pod.with("spec", RuntimeClasses.admit(prioritised(spec, name, context), name, context));
    }
    return pod.with("spec", Defaults.fill(spec,
        old.object("spec")
            .map((name, value) -> name.equals("priority") || name.equals("preemptionPolicy") ? value : null)));
  }

  private static boolean covers(JsonObject given, JsonObject standard, String field) {
    return !given.has(field) || given.text(field).equals(standard.text(field));
  }

  private static JsonObject prioritised(JsonObject spec, String podName, WriteContext context) {
    String name = spec.text("priorityClassName");
    JsonObject chosen = context.stored("scheduling.k8s.io", "priorityclasses").stream()
        .filter(each -> name.isEmpty() ? each.flag("globalDefault") : Metadata.name(each).equals(name))
        .min(Comparator.comparingLong(each -> each.integer("value", 0))).orElse(JsonObject.EMPTY);
    if (chosen.isEmpty() && !name.isEmpty()) {
      throw ApiFailure.forbidden("", "pods", podName, "no PriorityClass with name " + name + " was found");
    }
    long priority = chosen.integer("value", 0);
    if (spec.integer("priority", priority) != priority) {
      throw ApiFailure.forbidden("", "pods", podName, "the integer value of priority (" + spec.get("priority")
          + ") must not be provided in pod spec; priority admission controller computed " + priority
          + " from the given PriorityClass name");
    }
    String policy = chosen.isEmpty() ? "PreemptLowerPriority" : chosen.text("preemptionPolicy");
    if (spec.has("preemptionPolicy") && !spec.text("preemptionPolicy").equals(policy)) {
      throw ApiFailure.forbidden("", "pods", podName,
          "the string value of PreemptionPolicy (" + spec.text("preemptionPolicy")
              + ") must not be provided in pod spec; priority admission controller computed " + policy
              + " from the given PriorityClass name");
    }
    return (chosen.isEmpty() ? spec : spec.with("priorityClassName", Metadata.name(chosen))).with("priority", priority)
        .with("preemptionPolicy", policy);
  }

  @Override
  public JsonObject prepare(JsonObject pod, @Nullable JsonObject old, WriteContext context) {
    if (old != null) {
      return pod;
    }
    JsonObject spec = pod.object("spec")
        .map((name, value) -> name.equals("affinity") || name.equals("topologySpreadConstraints")
            ? PodDefaults.withLabelKeys(value, Metadata.labels(pod))
            : value);
    JsonObject pending = pod.with("spec", spec).with("status",
        JsonObject.EMPTY.with("phase", "Pending").with("qosClass", qosClass(spec)));
    return spec.has("schedulingGates")
        ? StatusConditions.set(pending, StatusConditions.of("PodScheduled", false, "SchedulingGated",
            "Scheduling is blocked due to non-empty scheduling gates"), context.now())
        : pending;
  }

  private static String qosClass(JsonObject spec) {
    List<JsonObject> containers = spec.array("containers").objects();
    containers.addAll(spec.array("initContainers").objects());
    boolean any = false;
    boolean exact = true;
    for (JsonObject holder : spec.has("resources") ? List.of(spec) : containers) {
      for (String resource : List.of("cpu", "memory")) {
        BigDecimal request = Quantity.amount(holder.at("resources", "requests", resource));
        BigDecimal limit = Quantity.amount(holder.at("resources", "limits", resource));
        any |= request.signum() > 0 || limit.signum() > 0;
        exact &= limit.signum() > 0 && limit.compareTo(request) == 0;
      }
    }
    if (!any) {
      return "BestEffort";
    }
    return exact ? "Guaranteed" : "Burstable";
  }

  @Override
  public JsonObject prepareSubresource(String subresource, JsonObject pod, JsonObject old) {
    JsonObject spec = pod.object("spec");
    JsonObject oldSpec = old.object("spec");
    if (subresource.equals("status")) {
      JsonObject kept = old.object("status")
          .map((name, value) -> name.equals("qosClass") || name.equals("observedGeneration") ? value : null);
      JsonObject status = Defaults.fill(pod.object("status"), kept).map((name, value) -> name.equals("conditions")
          ? pod.object("status").array(name).mapObjects(each -> withObserved(each, old))
          : value);
      return pod.with("spec", oldSpec).with("status", status).with("metadata",
          pod.object("metadata").withOptional("ownerReferences", old.at("metadata", "ownerReferences")));
    }
    JsonObject changed = subresource.equals("resize")
        ? oldSpec.map((name, value) -> name.equals("containers") || name.equals("initContainers")
            ? resized(oldSpec.array(name), spec.array(name))
            : value)
        : oldSpec.withOptional("ephemeralContainers", spec.get("ephemeralContainers"));
    return old.with("spec", changed).with("metadata",
        old.object("metadata").withOptional("managedFields", pod.at("metadata", "managedFields")));
  }

  /** A client that does not know of a condition's generation does not clear it. */
  private static JsonObject withObserved(JsonObject condition, JsonObject oldPod) {
    Json observed = StatusConditions.find(oldPod, condition.text("type")).get("observedGeneration");
    return observed == null ? condition : Defaults.fill(condition, "observedGeneration", observed);
  }

  private static JsonArray resized(JsonArray containers, JsonArray wanted) {
    return containers.mapObjects(container -> wanted.objects().stream()
        .filter(other -> other.text("name").equals(container.text("name"))).findFirst()
        .map(other -> container.with("resources", other.object("resources"))
            .withOptional("resizePolicy", other.get("resizePolicy")))
        .orElse(container));
  }

  @Override
  public FieldSet unownedThrough(String subresource) {
    return subresource.equals("status") ? NOT_STATUS : STATUS;
  }

  @Override
  public void validateSubresource(String subresource, ValidatedField pod) {
    ValidatedField qosClass = pod.at("status").at("qosClass");
    if (subresource.equals("status")) {
      qosClass.immutable();
      super.validateSubresource(subresource, pod);
      return;
    }
    PodRules.spec(pod.at("spec"));
    if (subresource.equals("resize")) {
      PodRules.resize(pod.at("spec"));
    }
    if (!qosClass(pod.at("spec").object()).equals(qosClass.text())) {
      pod.at("spec").holding(qosClass.text()).invalid("Pod QOS Class may not change as a result of resizing");
    }
    ValidatedField ephemeral = pod.at("spec").at("ephemeralContainers");
    if (!pod.at("spec").object().array("ephemeralContainers").items()
        .containsAll(pod.at("spec").oldObject().array("ephemeralContainers").items())) {
      ephemeral.forbidden("existing ephemeral containers may not be changed or removed");
    }
  }

  @Override
  public OptionalLong gracePeriod(JsonObject pod, OptionalLong requested) {
    String phase = pod.object("status").text("phase");
    boolean running = pod.object("spec").has("nodeName") && !phase.equals("Succeeded") && !phase.equals("Failed");
    return OptionalLong
        .of(running ? requested.orElse(pod.object("spec").integer("terminationGracePeriodSeconds", 0)) : 0);
  }

  @Override
  public Map<String, String> selectableFields() {
    return SELECTABLE;
  }
}
