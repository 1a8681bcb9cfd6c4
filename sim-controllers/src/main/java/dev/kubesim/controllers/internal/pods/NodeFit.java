package dev.kubesim.controllers.internal.pods;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.regex.Pattern;

/** Whether a Pod may run on a Node. */
public final class NodeFit {
  public static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";
  private static final String SOFT = "PreferNoSchedule";
  private static final Pattern INTEGER = Pattern.compile("-?[0-9]{1,18}");
  private static final JsonObject CORDON = JsonObject.EMPTY.with("key", "node.kubernetes.io/unschedulable")
      .with("effect", "NoSchedule");

  private NodeFit() {}

  /** How many of the Node's taints ask the Pod to prefer another. */
  public static long reluctance(JsonObject pod, JsonObject node) {
    long count = 0;
    for (JsonObject taint : node.object("spec").array("taints").objects()) {
      if (taint.text("effect").equals(SOFT) && !tolerates(pod.object("spec"), taint)) {
        count++;
      }
    }
    return count;
  }

  /** The weight of the Pod's preferred node affinity that the Node meets. */
  public static long attraction(JsonObject pod, JsonObject node) {
    long weight = 0;
    for (JsonObject term : pod.object("spec").object("affinity").object("nodeAffinity").array(PREFERRED).objects()) {
      if (matches(term.object("preference"), node)) {
        weight += term.integer("weight", 0);
      }
    }
    return weight;
  }

  public static boolean isCordonedFor(JsonObject spec, JsonObject node) {
    return node.object("spec").flag("unschedulable") && !tolerates(spec, CORDON);
  }

  public static boolean isTaintedFor(JsonObject spec, JsonObject node) {
    for (JsonObject taint : node.object("spec").array("taints").objects()) {
      if (!taint.text("effect").equals(SOFT) && !tolerates(spec, taint)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the Pod's affinity lists Nodes by name, as a DaemonSet's does, and this is none of them. */
  public static boolean namesOthers(JsonObject spec, JsonObject node) {
    List<JsonObject> terms = required(spec).array("nodeSelectorTerms").objects();
    return !terms.isEmpty() && terms.stream().allMatch(term -> term.array("matchFields").objects().stream()
        .anyMatch(it -> it.text("operator").equals("In") && !it.array("values").texts().contains(Metadata.name(node))));
  }

  public static boolean tolerates(JsonObject spec, JsonObject taint) {
    return spec.array("tolerations").objects().stream().anyMatch(toleration -> Pods.tolerates(toleration, taint));
  }

  public static boolean selects(JsonObject spec, JsonObject node) {
    return Metadata.labels(node).fields().entrySet().containsAll(spec.object("nodeSelector").fields().entrySet())
        && meets(required(spec), node);
  }

  /** Whether a PersistentVolume can be used from the Node. */
  public static boolean reaches(JsonObject node, JsonObject volume) {
    return meets(volume.object("spec").object("nodeAffinity").object("required"), node);
  }

  private static JsonObject required(JsonObject spec) {
    return spec.object("affinity").object("nodeAffinity").object(REQUIRED);
  }

  private static boolean meets(JsonObject selector, JsonObject node) {
    return selector.isEmpty()
        || selector.array("nodeSelectorTerms").objects().stream().anyMatch(term -> matches(term, node));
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
