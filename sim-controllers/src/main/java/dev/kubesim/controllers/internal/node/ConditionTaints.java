package dev.kubesim.controllers.internal.node;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import dev.kubesim.controllers.kit.Conditions;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The taints that say what a Node's conditions do. */
final class ConditionTaints {
  static final String NO_EXECUTE = "NoExecute";

  private static final String NO_SCHEDULE = "NoSchedule";
  private static final String PREFIX = "node.kubernetes.io/";
  private static final List<Map.Entry<String, String>> BY_CONDITION =
      List.of(Map.entry("MemoryPressure", "memory-pressure"),
          Map.entry("DiskPressure", "disk-pressure"), Map.entry("PIDPressure", "pid-pressure"),
          Map.entry("NetworkUnavailable", "network-unavailable"));

  private ConditionTaints() {}

  /** The Node's taints, with these brought up to date. */
  static List<JsonObject> of(JsonObject node, boolean evict, String now) {
    List<JsonObject> taints = node.object("spec").array("taints").objects();
    JsonObject status = node.object("status");
    String ready = Conditions.find(status, "Ready").text("status");
    if (!ready.isEmpty()) {
      // Admission gives every new Node this taint, and only a kubelet's word lifts it.
      if (Nodes.hasKubelet(node) || ready.equals("False")) {
        set(taints, "not-ready", NO_SCHEDULE, ready.equals("False"), now);
      }
      set(taints, "unreachable", NO_SCHEDULE, ready.equals("Unknown"), now);
      set(taints, "not-ready", NO_EXECUTE, evict && ready.equals("False"), now);
      set(taints, "unreachable", NO_EXECUTE, evict && ready.equals("Unknown"), now);
    }
    set(taints, "unschedulable", NO_SCHEDULE, node.object("spec").flag("unschedulable"), now);
    BY_CONDITION.forEach(it -> set(taints, it.getValue(), NO_SCHEDULE, Conditions.holds(status, it.getKey()), now));
    return taints;
  }

  private static void set(List<JsonObject> taints, String name, String effect, boolean wanted, String now) {
    Predicate<JsonObject> same =
        taint -> taint.text("key").equals(PREFIX + name) && taint.text("effect").equals(effect);
    if (!wanted) {
      taints.removeIf(same);
    } else if (taints.stream().noneMatch(same)) {
      taints.add(JsonObject.EMPTY.with("key", PREFIX + name).with("effect", effect).with("timeAdded", now));
    }
  }
}
