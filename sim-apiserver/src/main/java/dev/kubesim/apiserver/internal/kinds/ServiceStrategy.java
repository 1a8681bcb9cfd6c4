package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.registry.Trait;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.ServiceRules;
import dev.kubesim.apiserver.internal.rules.ServiceTypes;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A Service keeps its address and node ports through updates that leave them out, and sheds them with its type. */
final class ServiceStrategy extends PlainStrategy {
  private static final String HEALTH_PORT = "healthCheckNodePort";

  ServiceStrategy() {
    super(ServiceRules::service, Trait.CREATE_ON_UPDATE, Trait.RETURNS_DELETED);
  }

  @Override
  public List<String> checkName(String name) {
    return NameRules.dns1035Label(name);
  }

  @Override
  public JsonObject prepare(JsonObject service, @Nullable JsonObject old, WriteContext context) {
    JsonObject spec = service.object("spec");
    JsonObject before = old == null ? JsonObject.EMPTY : old.object("spec");
    if (old != null) {
      spec = shed(inherit(spec, before), before);
    }
    boolean moved = old != null && !spec.text("clusterIP").equals(before.text("clusterIP"))
        && spec.array("clusterIPs").equals(before.array("clusterIPs"));
    if (moved || !spec.has("clusterIPs")) {
      spec = spec.withOptional("clusterIPs",
          spec.has("clusterIP") ? JsonArray.ofTexts(List.of(spec.text("clusterIP"))) : null);
    }
    JsonObject allocated = service.with("spec", new ServiceAllocator(service, context).allocate(spec, before));
    return ServiceTypes.isBalanced(spec) ? allocated : allocated.withPath(JsonObject.EMPTY, "status", "loadBalancer");
  }

  private static JsonObject inherit(JsonObject given, JsonObject old) {
    JsonObject spec = given;
    if (ServiceTypes.hasAddress(spec) && ServiceTypes.hasAddress(old)) {
      spec = Defaults.fill(spec,
          old.map((name, value) -> name.startsWith("clusterIP") || name.equals("ipFamilyPolicy") ? value : null));
      JsonArray families = spec.array("ipFamilies");
      if (spec.text("ipFamilyPolicy").equals("SingleStack") && families.size() > 1
          && families.equals(old.get("ipFamilies"))) {
        spec = spec.with("ipFamilies", JsonArray.of(families.items().get(0)));
      }
    }
    if (ServiceTypes.hasHealthPort(spec) && ServiceTypes.hasHealthPort(old) && !spec.has(HEALTH_PORT)) {
      spec = spec.withOptional(HEALTH_PORT, old.get(HEALTH_PORT));
    }
    if (!ServiceTypes.hasNodePorts(spec) || !ServiceTypes.hasNodePorts(old) || !spec.has("ports")) {
      return spec;
    }
    Set<Long> asked = nodePorts(spec);
    return spec.with("ports", spec.array("ports").mapObjects(port -> old.array("ports").objects().stream()
        .filter(was -> was.text("name").equals(port.text("name")) && !asked.contains(was.integer("nodePort", 0)))
        .findFirst().filter(was -> !port.has("nodePort")).map(was -> port.withOptional("nodePort", was.get("nodePort")))
        .orElse(port)));
  }

  static Set<Long> nodePorts(JsonObject spec) {
    return spec.array("ports").objects().stream().filter(port -> port.has("nodePort"))
        .map(port -> port.integer("nodePort", 0)).collect(Collectors.toCollection(HashSet::new));
  }

  /** Drops what the old type needed and the new one forbids, unless the client has changed it too. */
  private static JsonObject shed(JsonObject spec, JsonObject old) {
    JsonObject left = spec.map((name, value) -> {
      Predicate<JsonObject> needs = switch (name) {
        case "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy", "internalTrafficPolicy" ->
          ServiceTypes::hasAddress;
        case HEALTH_PORT -> ServiceTypes::hasHealthPort;
        case "allocateLoadBalancerNodePorts", "loadBalancerClass" -> ServiceTypes::isBalanced;
        case "externalTrafficPolicy" -> ServiceTypes::isExternallyReachable;
        default -> any -> true;
      };
      return needs.test(old) && !needs.test(spec) && value.equals(old.get(name)) ? null : value;
    });
    return ServiceTypes.hasNodePorts(old) && !ServiceTypes.hasNodePorts(spec) && left.has("ports")
        && nodePorts(old).containsAll(nodePorts(spec))
            ? left.with("ports", left.array("ports").mapObjects(port -> port.without("nodePort")))
            : left;
  }

  @Override
  public Map<String, String> selectableFields() {
    return byPath("spec.clusterIP", "spec.type");
  }
}
