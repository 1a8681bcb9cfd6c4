package dev.kubesim.controllers.internal.builtin;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kubelet.Nodes;
import java.util.List;
import java.util.Map;

/** Builds Nodes like those that a cluster starts with. */
public final class NodeManifest {
  /** Set this annotation of a Node to {@code "true"} to kill its kubelet, and remove it to bring that back. */
  public static final String FAILED_ANNOTATION = Nodes.FAILED_ANNOTATION;

  private NodeManifest() {}

  /**
   * A Ready Node, to be sent in a create. The node lifecycle controller lifts the taint that admission gives it.
   *
   * @param labels added to those for the architecture, the host name and the operating system
   * @param taints each as kubectl takes it: {@code key=value:Effect} or {@code key:Effect}
   * @param capacity quantities that are added to, or replace, 64 {@code cpu}, 256Gi of {@code memory}, 1Ti of
   *     {@code ephemeral-storage} and 500 {@code pods}
   * @throws IllegalArgumentException if a taint has neither form
   */
  public static JsonObject ready(String name, Map<String, String> labels, List<String> taints,
      Map<String, String> capacity) {
    return Nodes.manifest(name, labels, taints.stream().map(NodeManifest::taint).toList(), capacity);
  }

  private static JsonObject taint(String text) {
    int colon = text.lastIndexOf(':');
    String effect = text.substring(colon + 1);
    if (colon < 1 || !List.of("NoSchedule", "PreferNoSchedule", "NoExecute").contains(effect)) {
      throw new IllegalArgumentException("the taint \"" + text + "\" must be key=value:Effect or key:Effect, where"
          + " the effect is NoSchedule, PreferNoSchedule or NoExecute");
    }
    String[] pair = text.substring(0, colon).split("=", 2);
    JsonObject taint = JsonObject.EMPTY.with("key", pair[0]).with("effect", effect);
    return pair.length == 1 ? taint : taint.with("value", pair[1]);
  }
}
