package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A new Node is tainted until something declares it ready. */
final class NodeStrategy extends PlainStrategy {
  private static final JsonObject NOT_READY =
      JsonObject.EMPTY.with("key", "node.kubernetes.io/not-ready").with("effect", "NoSchedule");

  NodeStrategy() {
    super(NodeStrategy::check, Trait.STATUS_ON_CREATE);
  }

  private static void check(ValidatedField node) {
    ValidatedField spec = node.at("spec");
    Set<String> seen = new HashSet<>();
    for (ValidatedField taint : node.at("metadata").at("taints").holding(spec.at("taints").value()).items()) {
      taint.at("key").check(NameRules::qualifiedName);
      taint.at("value").check(NameRules::labelValue);
      taint.at("effect").requireOneOf("NoSchedule", "PreferNoSchedule", "NoExecute");
      taint.holding(taint.at("key").text() + ":" + taint.at("effect").text()).unique(seen);
    }
    spec.at("podCIDRs").items().forEach(range -> range.check(Addresses::rangeProblems));
    Stream.of("podCIDRs", "providerID").filter(spec.oldObject()::has).forEach(name -> spec.at(name).fixed());
  }

  @Override
  public JsonObject admit(JsonObject node, @Nullable JsonObject old, WriteContext context) {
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
