package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.registry.Surroundings;
import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.status.Field;
import dev.kubesim.apiserver.internal.syntax.Names;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A new Node is tainted until something declares it ready. */
final class NodeStrategy extends PlainStrategy {
  private static final JsonObject NOT_READY =
      JsonObject.EMPTY.with("key", "node.kubernetes.io/not-ready").with("effect", "NoSchedule");

  NodeStrategy() {
    super(NodeStrategy::checkTaints, Trait.STATUS_ON_CREATE);
  }

  private static void checkTaints(Field node) {
    for (Field taint : node.at("metadata").at("taints").holding(node.object().at("spec", "taints")).items()) {
      taint.at("key").check(Names::qualifiedName);
      if (taint.at("effect").require()) {
        taint.at("effect").oneOf("NoSchedule", "PreferNoSchedule", "NoExecute");
      }
    }
  }

  @Override
  public JsonObject admit(JsonObject node, @Nullable JsonObject old, Surroundings surroundings) {
    JsonArray taints = node.object("spec").array("taints");
    return old != null || taints.items().contains(NOT_READY)
        ? node
        : node.withPath(taints.plus(NOT_READY), "spec", "taints");
  }

  @Override
  public Map<String, String> selectableFields() {
    return byPath("spec.unschedulable");
  }
}
