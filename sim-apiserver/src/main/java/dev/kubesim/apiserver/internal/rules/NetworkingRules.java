package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Checks Ingresses, NetworkPolicies and the two kinds that list a Service's endpoints. */
public final class NetworkingRules {
  public static final String CLASS_ANNOTATION = "kubernetes.io/ingress.class";

  private NetworkingRules() {}

  public static void ingress(ValidatedField ingress) {
    ValidatedField spec = ingress.at("spec");
    spec.at("ingressClassName").checkIfPresent(NameRules::dnsSubdomain);
    ValidatedField annotated = ingress.at("metadata").at("annotations").key(CLASS_ANNOTATION);
    if (!ingress.isUpdate() && annotated.isPresent() && spec.has("ingressClassName")
        && !annotated.text().equals(spec.at("ingressClassName").text())) {
      ingress.at("annotations").at(CLASS_ANNOTATION).holding(annotated.value())
          .invalid("must match `ingressClassName` when both are specified");
    }
    if (spec.has("defaultBackend")) {
      backend(spec.at("defaultBackend"));
    } else if (!spec.has("rules")) {
      spec.invalid("either `defaultBackend` or `rules` must be specified");
    }
    for (ValidatedField tls : spec.at("tls").items()) {
      tls.at("hosts").items().forEach(host -> host.check(NetworkingRules::host));
      tls.at("secretName").checkIfSet(NameRules::dnsSubdomain);
    }
    for (ValidatedField rule : spec.at("rules").items()) {
      rule.at("host").checkIfSet(NetworkingRules::host);
      if (rule.has("http") && rule.at("http").at("paths").require()) {
        rule.at("http").at("paths").items().forEach(NetworkingRules::route);
      }
    }
  }

  private static List<String> host(String name) {
    return Addresses.isAddress(name)
        ? List.of("must be a DNS name, not an IP address")
        : NameRules.dnsSubdomain(name.replaceFirst("^\\*\\.", ""));
  }

  private static void route(ValidatedField route) {
    ValidatedField type = route.at("pathType");
    type.requireOneOf("Exact", "ImplementationSpecific", "Prefix");
    if (type.text().matches("Exact|Prefix") || route.has("path")) {
      route.at("path").check(path -> path.startsWith("/") ? List.of() : List.of("must be an absolute path"));
      if (type.text().matches("Exact|Prefix")
          && (route.at("path").text() + "/").matches(".*(//.|/\\.\\.?/|%2[fF]).*")) {
        route.at("path").invalid("must not contain '//', '/./', '/../' or an escaped slash");
      }
    }
    backend(route.at("backend"));
  }

  private static void backend(ValidatedField backend) {
    ValidatedField service = backend.at("service");
    ValidatedField port = service.at("port");
    if (service.isPresent() == backend.has("resource")) {
      backend.invalid("exactly one of a resource and a service backend is required");
    } else if (service.isPresent()) {
      service.at("name").require(NameRules::dns1035Label);
      if (port.isEmpty()) {
        backend.required("port name or number is required");
      } else if (port.object().size() > 1) {
        backend.invalid("cannot set both port name & port number");
      } else {
        ContainerRules.port(port.at(port.object().nameAt(0)));
      }
    } else {
      List.of("kind", "name").forEach(name -> backend.at("resource").at(name).require(NameRules::pathSegment));
    }
  }

  public static void policy(ValidatedField policy) {
    ValidatedField spec = policy.at("spec");
    MetadataRules.selector(spec.at("podSelector"));
    if (spec.at("policyTypes").items().size() > 2) {
      spec.at("policyTypes").invalid("may not specify more than two policyTypes");
    }
    spec.at("policyTypes").items().forEach(type -> type.oneOf("Ingress", "Egress"));
    for (ValidatedField rule : Stream.of("ingress", "egress").flatMap(side -> spec.at(side).items().stream())
        .toList()) {
      rule.at("ports").items().forEach(NetworkingRules::portRange);
      Stream.of("from", "to").flatMap(side -> rule.at(side).items().stream()).forEach(NetworkingRules::peer);
    }
  }

  private static void portRange(ValidatedField range) {
    protocol(range);
    ValidatedField port = range.at("port");
    if (port.isPresent()) {
      ContainerRules.port(port);
    }
    if (range.has("endPort") && port.value() instanceof Json.Int) {
      range.at("endPort").between(port.integer(), 65_535);
    } else if (range.has("endPort")) {
      range.at("endPort").invalid("may only be specified when `port` is a number");
    }
  }

  private static void peer(ValidatedField peer) {
    MetadataRules.selector(peer.at("podSelector"));
    MetadataRules.selector(peer.at("namespaceSelector"));
    if (peer.isEmpty()) {
      peer.required("must specify a peer");
    } else if (peer.has("ipBlock")) {
      peer.at("ipBlock").at("cidr").require(Addresses::rangeProblems);
      String whole = peer.at("ipBlock").at("cidr").text();
      for (ValidatedField part : peer.at("ipBlock").at("except").items()) {
        part.check(Addresses::rangeProblems);
        if (Addresses.isRange(whole) && Addresses.isRange(part.text()) && !Addresses.isWithin(part.text(), whole)) {
          part.invalid("must be a strict subset of `cidr`");
        }
      }
      if (peer.object().size() > 1) {
        peer.forbidden("may not specify both ipBlock and another peer");
      }
    }
  }

  public static void endpoints(ValidatedField endpoints) {
    for (ValidatedField subset : endpoints.at("subsets").items()) {
      if (!subset.has("addresses") && !subset.has("notReadyAddresses")) {
        subset.required("must specify `addresses` or `notReadyAddresses`");
      }
      Stream.of("addresses", "notReadyAddresses").flatMap(list -> subset.at(list).items().stream()).forEach(address -> {
        address.at("ip").check(Addresses::endpointProblems);
        location(address);
      });
      List<ValidatedField> ports = subset.at("ports").items();
      for (ValidatedField port : ports) {
        if (ports.size() > 1) {
          port.at("name").require();
        }
        port.at("name").checkIfSet(NameRules::dnsLabel);
        ContainerRules.port(port.at("port"));
        protocol(port);
      }
    }
  }

  public static void slice(ValidatedField slice) {
    ValidatedField type = slice.at("addressType");
    type.requireOneOf("FQDN", "IPv4", "IPv6");
    type.immutable();
    for (ValidatedField endpoint : slice.at("endpoints").items()) {
      endpoint.at("addresses").require();
      endpoint.at("addresses").items().forEach(address -> sliceAddress(endpoint.at("addresses"), address, type.text()));
      hints(endpoint.at("hints").at("forZones"), NameRules::labelValue);
      hints(endpoint.at("hints").at("forNodes"), NameRules::dnsSubdomain);
      location(endpoint);
    }
    Set<String> names = new HashSet<>();
    for (ValidatedField port : slice.at("ports").items()) {
      port.at("name").checkIfSet(NameRules::dnsLabel);
      port.at("name").unique(names);
      protocol(port);
    }
  }

  private static void hints(ValidatedField hints, Function<String, List<String>> rule) {
    Set<String> names = new HashSet<>();
    for (ValidatedField hint : hints.items()) {
      hint.at("name").unique(names);
      hint.at("name").check(rule);
    }
  }

  private static void sliceAddress(ValidatedField list, ValidatedField address, String type) {
    if (type.equals("FQDN")) {
      address.check(name -> name.contains(".")
          ? NameRules.dnsSubdomain(name.replaceFirst("\\.$", ""))
          : List.of("should be a domain with at least two segments separated by dots"));
    } else if (type.matches("IPv4|IPv6")) {
      address.check(Addresses::endpointProblems);
      if (Addresses.isAddress(address.text()) && Addresses.isV4(address.text()) != type.equals("IPv4")) {
        list.holding(address.text()).invalid("must be an " + type + " address");
      }
    }
  }

  private static void location(ValidatedField endpoint) {
    endpoint.at("hostname").checkIfPresent(NameRules::dnsLabel);
    endpoint.at("nodeName").checkIfPresent(NameRules::dnsSubdomain);
  }

  static void protocol(ValidatedField port) {
    port.at("protocol").oneOf("SCTP", "TCP", "UDP");
    port.at("appProtocol").checkIfPresent(NameRules::qualifiedName);
  }
}
