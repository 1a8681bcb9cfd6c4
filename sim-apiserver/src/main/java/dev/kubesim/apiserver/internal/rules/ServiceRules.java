package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.kinds.ServiceStrategy;
import dev.kubesim.apiserver.internal.status.Field;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks a Service, after its address and node ports have been allocated. */
public final class ServiceRules {
  private ServiceRules() {}

  public static void service(Field service) {
    Field spec = service.at("spec");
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
    spec.at("externalIPs").items().forEach(ServiceRules::address);
    Field external = spec.at("externalTrafficPolicy");
    if (external.isPresent() && !ServiceStrategy.isExternallyReachable(spec.object())) {
      external.invalid("may only be set for externally-accessible services");
    } else {
      external.oneOf("Cluster", "Local");
    }
    if (spec.has("healthCheckNodePort") && !ServiceStrategy.hasHealthPort(spec.object())) {
      spec.at("healthCheckNodePort")
          .invalid("may only be set when `type` is 'LoadBalancer' and `externalTrafficPolicy` is 'Local'");
    }
    if (!type.equals("LoadBalancer")) {
      Stream.of("allocateLoadBalancerNodePorts", "loadBalancerClass").filter(spec::has)
          .forEach(name -> spec.at(name).forbidden("may only be used when `type` is 'LoadBalancer'"));
    }
  }

  private static void ports(Field ports, String type) {
    Set<String> names = new HashSet<>();
    Set<String> sockets = new HashSet<>();
    List<Field> all = ports.items();
    for (Field port : all) {
      Field name = port.at("name");
      if (all.size() > 1) {
        name.require();
      }
      name.checkIfSet(Names::dnsLabel);
      if (!name.isEmpty() && !names.add(name.text())) {
        name.duplicate();
      }
      ContainerRules.port(port.at("port"));
      ContainerRules.port(port.at("targetPort"));
      port.at("protocol").oneOf("SCTP", "TCP", "UDP");
      String protocol = port.at("protocol").text();
      if (!sockets.add(protocol + port.at("port").integer())) {
        port.duplicate();
      }
      Field nodePort = port.at("nodePort");
      if (nodePort.isPresent() && type.equals("ClusterIP")) {
        nodePort.forbidden("may not be used when `type` is 'ClusterIP'");
      } else if (nodePort.isPresent() && !sockets.add("node" + protocol + nodePort.integer())) {
        nodePort.duplicate();
      }
    }
  }

  private static void externalName(Field spec) {
    Stream.of("clusterIPs", "ipFamilies", "ipFamilyPolicy").filter(spec::has)
        .forEach(name -> spec.at(name).forbidden("may not be set for ExternalName services"));
    Field name = spec.at("externalName");
    if (name.require()) {
      name.check(text -> Names.dnsSubdomain(text.replaceFirst("\\.$", "")));
    }
  }

  private static void addresses(Field spec, boolean wronglyHeadless) {
    List<String> before = spec.oldObject().array("clusterIPs").texts();
    spec.at("clusterIPs").items().stream().limit(1).forEach(first -> {
      if (wronglyHeadless) {
        first.invalid("may not be set to 'None' for " + spec.at("type").text() + " services");
      } else if (!before.isEmpty() && !before.get(0).equals(first.text())) {
        first.invalid("may not change once set");
      } else if (!first.text().equals("None")) {
        address(first);
      }
      if (!spec.has("clusterIP")) {
        spec.at("clusterIPs").invalid("must be empty when `clusterIP` is not specified");
      } else if (!first.text().equals(spec.at("clusterIP").text())) {
        spec.at("clusterIPs").invalid("first value must match `clusterIP`");
      }
    });
    spec.at("ipFamilies").items().forEach(family -> family.oneOf("IPv4", "IPv6"));
    spec.at("ipFamilyPolicy").oneOf("PreferDualStack", "RequireDualStack", "SingleStack");
  }

  static void address(Field address) {
    if (!Addresses.isAddress(address.text())) {
      address.invalid("must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)");
    }
  }
}
