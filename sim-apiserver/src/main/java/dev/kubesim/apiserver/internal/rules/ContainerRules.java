package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Checks one container. */
final class ContainerRules {
  private static final List<String> PROBES = List.of("livenessProbe", "readinessProbe", "startupProbe");
  private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc", "sleep");

  private ContainerRules() {}

  static void container(ValidatedField container, Map<String, ValidatedField> volumes, boolean init) {
    container.at("name").require(NameRules::dnsLabel);
    container.at("image").require();
    container.at("imagePullPolicy").oneOf("Always", "IfNotPresent", "Never");
    container.at("terminationMessagePolicy").oneOf("File", "FallbackToLogsOnError");
    ports(container.at("ports"));
    EnvironmentRules.validate(container);
    VolumeRules.mounts(container.at("volumeMounts"), volumes);
    VolumeRules.devices(container.at("volumeDevices"), volumes);
    resources(container.at("resources"));
    resizePolicies(container.at("resizePolicy"));
    SecurityRules.context(container.at("securityContext"));
    ValidatedField restart = container.at("restartPolicy");
    if (init) {
      restart.oneOf("Always");
    }
    for (ValidatedField mount : container.at("volumeMounts").items()) {
      if (mount.at("mountPropagation").text().equals("Bidirectional")
          && !container.at("securityContext").at("privileged").isTrue()) {
        container.at("volumeMounts").at("mountPropagation")
            .forbidden("Bidirectional mount propagation is available only to privileged containers");
      }
    }
    for (String name : List.of("livenessProbe", "readinessProbe", "startupProbe", "lifecycle")) {
      ValidatedField part = container.at(name);
      if (part.isPresent() && init && !restart.text().equals("Always")) {
        part.forbidden("may not be set for init containers without restartPolicy=Always");
      } else if (part.isPresent() && PROBES.contains(name)) {
        probe(part, name.equals("readinessProbe"));
      } else {
        Stream.of("postStart", "preStop").filter(part::has).forEach(hook -> handler(part.at(hook)));
      }
    }
  }

  private static void resizePolicies(ValidatedField policies) {
    Set<String> names = new HashSet<>();
    for (ValidatedField policy : policies.items()) {
      policy.holding(policy.at("resourceName").text()).unique(names);
      policies.holding(policy.at("resourceName").text()).requireOneOf("cpu", "memory");
      policies.holding(policy.at("restartPolicy").text()).requireOneOf("NotRequired", "RestartContainer");
    }
  }

  private static void ports(ValidatedField ports) {
    Set<String> names = new HashSet<>();
    for (ValidatedField port : ports.items()) {
      ValidatedField name = port.at("name");
      name.checkIfSet(NameRules::portName);
      if (!name.isEmpty() && !names.add(name.text())) {
        name.duplicate();
      }
      if (port.at("containerPort").integer() == 0) {
        port.at("containerPort").required("");
      } else {
        port(port.at("containerPort"));
      }
      if (port.has("hostPort")) {
        port(port.at("hostPort"));
      }
      port.at("protocol").oneOf("SCTP", "TCP", "UDP");
    }
  }

  /** A port, by number or by name. */
  static void port(ValidatedField port) {
    if (port.value() instanceof Json.Text) {
      port.check(NameRules::portName);
    } else {
      port.between(1, 65_535);
    }
  }

  static void hostPorts(ValidatedField spec) {
    Set<String> taken = new HashSet<>();
    for (ValidatedField container : spec.at("containers").items()) {
      for (ValidatedField port : container.at("ports").items()) {
        ValidatedField host = port.at("hostPort");
        String socket = port.at("hostIP").text() + "/" + port.at("protocol").text() + "/" + host.integer();
        if (host.isPresent() && !taken.add(socket)) {
          host.holding(socket).duplicate();
        }
        if (host.isPresent() && spec.at("hostNetwork").isTrue()
            && host.integer() != port.at("containerPort").integer()) {
          host.invalid("must match `containerPort` when `hostNetwork` is true");
        }
      }
    }
  }

  static void resourceName(ValidatedField name) {
    name.check(text -> text.contains("/") || text.matches("cpu|memory|ephemeral-storage|hugepages-.*")
        ? NameRules.qualifiedName(text)
        : List.of("must be a standard resource for containers"));
  }

  private static boolean isExtended(String resource) {
    return resource.contains("/") && !resource.contains("kubernetes.io/");
  }

  static void resources(ValidatedField resources) {
    if (resources.isEmpty()) {
      return;
    }
    for (String side : List.of("limits", "requests")) {
      for (String name : resources.at(side).object().names()) {
        ValidatedField amount = resources.at(side).key(name);
        resourceName(amount.holding(name));
        if (isExtended(name) && Quantity.amount(amount.value()).stripTrailingZeros().scale() > 0) {
          amount.invalid("must be an integer");
        }
        if (Quantity.amount(amount.value()).signum() < 0) {
          amount.invalid("must be greater than or equal to 0");
        }
      }
    }
    List<String> names =
        Stream.of("limits", "requests").flatMap(side -> resources.at(side).object().names().stream()).toList();
    if (names.stream().anyMatch(name -> name.startsWith("hugepages-")) && !names.contains("cpu")
        && !names.contains("memory")) {
      resources.forbidden("HugePages require cpu or memory");
    }
    ValidatedField requests = resources.at("requests");
    requests.object().fields().forEach((name, request) -> {
      Json limit = resources.object().at("limits", name);
      boolean extended = name.startsWith("hugepages-") || isExtended(name);
      int excess = limit == null ? 0 : Quantity.amount(request).compareTo(Quantity.amount(limit));
      if (extended && limit == null) {
        resources.at("limits").required("Limit must be set for non overcommitable resources");
      } else if (excess > 0 || (extended && excess < 0)) {
        requests.holding(request).invalid("must be " + (extended ? "" : "less than or ") + "equal to " + name
            + " limit of " + resources.object().object("limits").text(name));
      }
    });
  }

  private static void probe(ValidatedField probe, boolean readiness) {
    handler(probe);
    List.of("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold")
        .forEach(name -> probe.at(name).nonNegative());
    probe.at("terminationGracePeriodSeconds").positive();
    if (readiness && probe.has("terminationGracePeriodSeconds")) {
      probe.at("terminationGracePeriodSeconds").invalid("must not be set for readinessProbes");
    }
    if (!readiness && probe.at("successThreshold").integer() != 1) {
      probe.at("successThreshold").invalid("must be 1");
    }
  }

  private static void handler(ValidatedField handler) {
    List<String> given = HANDLERS.stream().filter(handler::has).toList();
    if (given.isEmpty()) {
      handler.required("must specify a handler type");
      return;
    }
    given.stream().skip(1).forEach(extra -> handler.at(extra).forbidden("may not specify more than 1 handler type"));
    ValidatedField action = handler.at(given.get(0));
    if (given.get(0).equals("exec")) {
      action.at("command").require();
    } else if (action.at("seconds").integer() < 0) {
      action.invalid("must be non-negative");
    } else if (action.has("port")) {
      action.at("httpHeaders").items().forEach(header -> action.at("httpHeaders").holding(header.at("name").text())
          .check(name -> name.matches("[-A-Za-z0-9]+")
              ? List.of()
              : List.of("a valid HTTP header must consist of alphanumeric characters or '-'")));
      port(action.at("port"));
      action.at("scheme").oneOf("HTTP", "HTTPS");
    }
  }
}
