package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a Service, after its address and node ports have been allocated. */
public final class ServiceRules {
  private static final String SOURCE_RANGES = "service.beta.kubernetes.io/load-balancer-source-ranges";

  private ServiceRules() {}

  public static void service(ValidatedField service) {
    ValidatedField spec = service.at("spec");
    String type = spec.at("type").text();
    boolean headless = spec.at("clusterIP").text().equals("None");
    spec.at("type").oneOf("ClusterIP", "ExternalName", "LoadBalancer", "NodePort");
    if (!headless && !type.equals("ExternalName")) {
      spec.at("ports").require();
    }
    ports(spec.at("ports"), type);
    if (type.equals("ExternalName")) {
      externalName(spec);
    } else {
      addresses(spec, headless && (type.equals("NodePort") || type.equals("LoadBalancer")));
    }
    MetadataRules.labels(spec.at("selector"));
    spec.at("sessionAffinity").oneOf("ClientIP", "None");
    spec.at("internalTrafficPolicy").oneOf("Cluster", "Local");
    spec.at("externalIPs").items().forEach(address -> address.check(Addresses::endpointProblems));
    ValidatedField external = spec.at("externalTrafficPolicy");
    if (external.isPresent() && !ServiceTypes.isExternallyReachable(spec.object())) {
      external.invalid("may only be set for externally-accessible services");
    } else {
      external.oneOf("Cluster", "Local");
    }
    ValidatedField mode = service.at("metadata").at("annotations").key("service.kubernetes.io/topology-mode");
    ValidatedField hints = service.at("metadata").at("annotations").key("service.kubernetes.io/topology-aware-hints");
    if (mode.isPresent() && hints.isPresent() && !mode.text().equals(hints.text())) {
      mode.invalid("must match annotations[service.kubernetes.io/topology-aware-hints] when both are specified");
    }
    balancer(spec);
    spec.at("trafficDistribution").oneOf("PreferClose", "PreferSameZone", "PreferSameNode");
    if (spec.at("sessionAffinity").text().equals("ClientIP")) {
      spec.at("sessionAffinityConfig").at("clientIP").at("timeoutSeconds").between(1, 86_400);
    }
  }

  private static void ports(ValidatedField ports, String type) {
    Set<String> names = new HashSet<>();
    Set<String> sockets = new HashSet<>();
    List<ValidatedField> all = ports.items();
    for (ValidatedField port : all) {
      ValidatedField name = port.at("name");
      if (all.size() > 1) {
        name.require();
      }
      name.checkIfSet(NameRules::dnsLabel);
      if (!name.isEmpty() && !names.add(name.text())) {
        name.duplicate();
      }
      ContainerRules.port(port.at("port"));
      ContainerRules.port(port.at("targetPort"));
      NetworkingRules.protocol(port);
      String protocol = port.at("protocol").text();
      if (!sockets.add(protocol + port.at("port").integer())) {
        port.duplicate();
      }
      ValidatedField nodePort = port.at("nodePort");
      if (nodePort.isPresent() && type.equals("ClusterIP")) {
        nodePort.forbidden("may not be used when `type` is 'ClusterIP'");
      } else if (nodePort.isPresent() && !sockets.add("node" + protocol + nodePort.integer())) {
        nodePort.duplicate();
      }
    }
  }

  private static void externalName(ValidatedField spec) {
    Stream.of("clusterIPs", "ipFamilies", "ipFamilyPolicy").filter(spec::has)
        .forEach(name -> spec.at(name).forbidden("may not be set for ExternalName services"));
    ValidatedField name = spec.at("externalName");
    if (name.require()) {
      name.check(text -> NameRules.dnsSubdomain(text.replaceFirst("\\.$", "")));
    }
  }

  private static void addresses(ValidatedField spec, boolean wronglyHeadless) {
    List<String> before = spec.oldObject().array("clusterIPs").texts();
    spec.at("clusterIPs").items().stream().limit(1).forEach(first -> {
      if (wronglyHeadless) {
        first.invalid("may not be set to 'None' for " + spec.at("type").text() + " services");
      } else if (!before.isEmpty() && !before.get(0).equals(first.text())) {
        first.invalid("may not change once set");
      } else if (!first.text().equals("None")) {
        first.check(Addresses::addressProblems);
      }
      if (!spec.has("clusterIP")) {
        spec.at("clusterIPs").invalid("must be empty when `clusterIP` is not specified");
      } else if (!first.text().equals(spec.at("clusterIP").text())) {
        spec.at("clusterIPs").invalid("first value must match `clusterIP`");
      }
    });
    Set<String> families = new HashSet<>();
    for (ValidatedField family : spec.at("ipFamilies").items()) {
      family.oneOf("IPv4", "IPv6");
      family.unique(families);
    }
    List<String> all = spec.object().array("clusterIPs").texts();
    if (all.stream().filter(Addresses::isV4).count() > 1 || all.stream().filter(Addresses::isV6).count() > 1) {
      spec.at("clusterIPs").invalid("may specify no more than one IP for each IP family");
    }
    spec.at("ipFamilyPolicy").oneOf("PreferDualStack", "RequireDualStack", "SingleStack");
  }

  private static void balancer(ValidatedField spec) {
    ValidatedField ranges = spec.at("LoadBalancerSourceRanges").holding(spec.at("loadBalancerSourceRanges").value());
    ranges.items().forEach(range -> range.check(text -> Addresses.rangeProblems(text.strip())));
    ValidatedField annotated = spec.top().at("metadata").at("annotations").key(SOURCE_RANGES);
    if (ranges.isEmpty() && !annotated.text().isBlank()) {
      for (String range : annotated.text().split(",", -1)) {
        annotated.holding(range.strip()).check(Addresses::rangeProblems);
      }
    }
    spec.at("loadBalancerClass").checkIfPresent(NameRules::qualifiedName);
    if (!spec.at("type").text().equals("LoadBalancer")) {
      Stream.of(spec.at("allocateLoadBalancerNodePorts"), spec.at("loadBalancerClass"),
          ranges.isPresent() ? ranges : annotated).filter(ValidatedField::isPresent)
          .forEach(field -> field.forbidden("may only be used when `type` is 'LoadBalancer'"));
    } else if (!spec.at("type").isChanged()) {
      spec.at("loadBalancerClass").immutable();
    }
    ValidatedField health = spec.at("healthCheckNodePort");
    if (health.isPresent() && !ServiceTypes.hasHealthPort(spec.object())) {
      health.invalid("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'");
    } else if (health.isPresent() && health.old() != null) {
      health.fixed();
    }
  }

  static void status(ValidatedField service) {
    ValidatedField ingress = service.at("status").at("loadBalancer").at("ingress");
    if (ingress.isPresent() && !service.at("spec").at("type").text().equals("LoadBalancer")) {
      ingress.forbidden("may only be used when `spec.type` is 'LoadBalancer'");
      return;
    }
    for (ValidatedField point : ingress.items()) {
      point.at("ip").checkIfSet(Addresses::addressProblems);
      point.at("hostname").checkIfSet(NameRules::dnsSubdomain);
      point.at("ipMode").oneOf("Proxy", "VIP");
      if (point.has("ipMode") && !point.has("ip")) {
        point.at("ipMode").forbidden("may not be specified when `ip` is not set");
      }
    }
  }
}
