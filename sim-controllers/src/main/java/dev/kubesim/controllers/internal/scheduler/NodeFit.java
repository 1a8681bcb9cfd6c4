package dev.kubesim.controllers.internal.scheduler;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Whether a Pod may run on a Node. */
public final class NodeFit {
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String SOFT = "PreferNoSchedule";
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]{1,18}");
  private static final JsonObject CORDON = JsonObject.EMPTY.with("key", "node.kubernetes.io/unschedulable")
      .with("effect", "NoSchedule");

  private NodeFit() {}

  /** The first reason why not, in kube-scheduler's order and words. */
  static Optional<String> objection(JsonObject pod, JsonObject node, int podsOnNode) {
    JsonObject spec = pod.object("spec");
    if (node.object("spec").flag("unschedulable") && !tolerates(spec, CORDON)) {
      return Optional.of("node(s) were unschedulable");
    }
    for (JsonObject taint : node.object("spec").array("taints").objects()) {
      if (!taint.text("effect").equals(SOFT) && !tolerates(spec, taint)) {
        return Optional.of("node(s) had untolerated taint {" + taint.text("key") + ": " + taint.text("value") + "}");
      }
    }
    if (!selects(spec, node)) {
      return Optional.of("node(s) didn't match Pod's node affinity/selector");
    }
    String room = node.object("status").object("allocatable").text("pods");
    return INTEGER.matcher(room).matches() && podsOnNode >= Long.parseLong(room)
        ? Optional.of("Too many pods")
        : Optional.empty();
  }

  /** How many of the Node's taints ask the Pod to prefer another. */
  static long reluctance(JsonObject pod, JsonObject node) {
    return node.object("spec").array("taints").objects().stream()
        .filter(taint -> taint.text("effect").equals(SOFT) && !tolerates(pod.object("spec"), taint)).count();
  }

  /** The Pod's hard placement rules that are not applied here. */
  static List<String> ignoredRules(JsonObject pod) {
    JsonObject spec = pod.object("spec");
    List<String> fields = new ArrayList<>();
    for (String affinity : List.of("podAffinity", "podAntiAffinity")) {
      if (!spec.object("affinity").object(affinity).array(REQUIRED).isEmpty()) {
        fields.add("spec.affinity." + affinity);
      }
    }
    if (spec.array("topologySpreadConstraints").objects().stream()
        .anyMatch(constraint -> constraint.text("whenUnsatisfiable").equals("DoNotSchedule"))) {
      fields.add("spec.topologySpreadConstraints");
    }
    return fields;
  }

  public static boolean tolerates(JsonObject spec, JsonObject taint) {
    return spec.array("tolerations").objects().stream()
        .anyMatch(toleration -> emptyOrSame(toleration, taint, "key") && emptyOrSame(toleration, taint, "effect")
            && (toleration.text("operator").equals("Exists") || toleration.text("value").equals(taint.text("value"))));
  }

  private static boolean emptyOrSame(JsonObject toleration, JsonObject taint, String field) {
    return toleration.text(field).isEmpty() || toleration.text(field).equals(taint.text(field));
  }

  public static boolean selects(JsonObject spec, JsonObject node) {
    JsonObject required = spec.object("affinity").object("nodeAffinity").object(REQUIRED);
    return Metadata.labels(node).fields().entrySet().containsAll(spec.object("nodeSelector").fields().entrySet())
        && (required.isEmpty()
            || required.array("nodeSelectorTerms").objects().stream().anyMatch(term -> matches(term, node)));
  }

  private static boolean matches(JsonObject term, JsonObject node) {
    List<JsonObject> onLabels = term.array("matchExpressions").objects();
    List<JsonObject> onFields = term.array("matchFields").objects();
    JsonObject fields = JsonObject.EMPTY.with("metadata.name", Metadata.name(node));
    return !(onLabels.isEmpty() && onFields.isEmpty())
        && onLabels.stream().allMatch(requirement -> holds(requirement, Metadata.labels(node)))
        && onFields.stream().allMatch(requirement -> holds(requirement, fields));
  }

  private static boolean holds(JsonObject requirement, JsonObject labels) {
    boolean present = labels.has(requirement.text("key"));
    String value = labels.text(requirement.text("key"));
    List<String> values = requirement.array("values").texts();
    boolean numeric =
        values.size() == 1 && INTEGER.matcher(values.get(0)).matches() && INTEGER.matcher(value).matches();
    return switch (requirement.text("operator")) {
      case "In" -> present && values.contains(value);
      case "NotIn" -> !present || !values.contains(value);
      case "Exists" -> present;
      case "DoesNotExist" -> !present;
      case "Gt" -> numeric && Long.parseLong(value) > Long.parseLong(values.get(0));
      case "Lt" -> numeric && Long.parseLong(value) < Long.parseLong(values.get(0));
      default -> false;
    };
  }
}
