package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.registry.WriteContext;
import dev.kubesim.apiserver.internal.rules.ServiceTypes;
import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.Addresses;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Gives one Service an address in 10.96.0.0/16 and its node ports. What is taken is read from the other Services. */
final class ServiceAllocator {
  private static final String NETWORK = "10.96.";
  private static final int FIRST_PORT = 30_000;
  private static final int LAST_PORT = 32_767;

  /** As in the real server, the low end of each range is left to those who ask for a value. */
  private static final int RESERVED_ADDRESSES = 256;
  private static final int RESERVED_PORTS = 86;

  private final JsonObject service;
  private final WriteContext context;
  private final ValidatedField errors = ValidatedField.root(JsonObject.EMPTY, null).at("spec");
  private final Set<String> addresses = new HashSet<>();
  private final Set<Long> ports = new HashSet<>();

  ServiceAllocator(JsonObject service, WriteContext context) {
    this.service = service;
    this.context = context;
    for (JsonObject other : context.stored("", "services")) {
      JsonObject spec = other.object("spec");
      if (!Metadata.uid(other).equals(Metadata.uid(service))) {
        addresses.add(spec.text("clusterIP"));
        ports.addAll(ServiceStrategy.nodePorts(spec));
        ports.add(spec.integer("healthCheckNodePort", 0));
      }
    }
  }

  JsonObject allocate(JsonObject given, JsonObject old) {
    JsonObject spec = ServiceTypes.hasAddress(given) ? withAddress(withFamilies(given), old) : given;
    if (ServiceTypes.hasNodePorts(spec) && spec.has("ports")) {
      spec = withNodePorts(spec);
    }
    if (ServiceTypes.hasHealthPort(spec)) {
      spec = spec.with("healthCheckNodePort",
          port(errors.at("healthCheckNodePort").holding(spec.get("healthCheckNodePort"))));
    }
    errors.refuseIfInvalid("", "Service", Metadata.name(service));
    return spec;
  }

  private JsonObject withFamilies(JsonObject spec) {
    // With no address and no selector, nothing ties a Service to the cluster's one family.
    boolean free = spec.text("clusterIP").equals("None") && !spec.has("selector");
    JsonObject filled = Defaults.fillPointer(spec, "ipFamilyPolicy", free ? "RequireDualStack" : "SingleStack");
    boolean both = free && !filled.text("ipFamilyPolicy").equals("SingleStack");
    if (!free && filled.text("ipFamilyPolicy").equals("RequireDualStack")) {
      errors.at("ipFamilyPolicy").holding("RequireDualStack")
          .invalid("this cluster is not configured for dual-stack services");
    }
    for (ValidatedField family : errors.holding(spec).at("ipFamilies").items()) {
      if (!free && family.text().equals("IPv6")) {
        family.invalid("not configured on this cluster");
      }
    }
    return Defaults.fill(filled, "ipFamilies", JsonArray.ofTexts(both ? List.of("IPv4", "IPv6") : List.of("IPv4")));
  }

  private JsonObject withAddress(JsonObject spec, JsonObject old) {
    String asked = spec.text("clusterIP");
    if (asked.isEmpty() && !spec.has("clusterIPs")) {
      String address = address(free(RESERVED_ADDRESSES + 1, 0xfffe, host -> addresses.contains(address(host))));
      return spec.with("clusterIP", address).with("clusterIPs", JsonArray.ofTexts(List.of(address)));
    }
    if (!old.has("clusterIP") && Addresses.isAddress(asked)) {
      ValidatedField field = errors.at("clusterIPs").holding(spec.get("clusterIPs"));
      if (!asked.startsWith(NETWORK) || asked.equals(address(0)) || asked.equals(address(0xffff))) {
        field.invalid("failed to allocate IP " + asked + ": the provided network does not match the current range");
      } else if (addresses.contains(asked) || asked.equals(address(1))) {
        field.invalid("failed to allocate IP " + asked + ": provided IP is already allocated");
      }
    }
    return spec;
  }

  private static String address(long host) {
    return NETWORK + (host >> 8) + "." + (host & 0xff);
  }

  /** One port number served over two protocols shares one node port. */
  private JsonObject withNodePorts(JsonObject spec) {
    Map<Long, Long> byPort = new HashMap<>();
    List<ValidatedField> entries = errors.holding(spec).at("ports").items();
    Set<Long> own = new HashSet<>();
    for (ValidatedField entry : entries) {
      ValidatedField asked = entry.at("nodePort");
      if (asked.isPresent() && own.add(asked.integer())) {
        byPort.putIfAbsent(entry.at("port").integer(), port(asked));
      }
    }
    if (spec.text("type").equals("LoadBalancer") && !spec.flag("allocateLoadBalancerNodePorts")) {
      return spec;
    }
    return spec.with("ports", spec.array("ports").mapObjects(entry -> entry.has("nodePort")
        ? entry
        : entry.with("nodePort",
            byPort.computeIfAbsent(entry.integer("port", 0), unused -> port(errors.at("ports"))))));
  }

  private long port(ValidatedField asked) {
    long port = asked.isPresent() ? asked.integer() : free(FIRST_PORT + RESERVED_PORTS, LAST_PORT, ports::contains);
    if (port < FIRST_PORT || port > LAST_PORT) {
      asked.invalid(
          "provided port is not in the valid range. The range of valid ports is " + FIRST_PORT + "-" + LAST_PORT);
    } else if (!ports.add(port)) {
      asked.invalid("provided port is already allocated");
    }
    return port;
  }

  private long free(int first, int last, Predicate<Long> taken) {
    int size = last - first + 1;
    int offset = context.drawAllocation(size);
    for (long i = 0; i < size; i++) {
      if (!taken.test(first + (offset + i) % size)) {
        return first + (offset + i) % size;
      }
    }
    throw ApiFailure.internal("failed to allocate: range is full");
  }
}
