package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;
import dev.kubesim.apiserver.internal.syntax.Names;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Checks one container. */
final class ContainerRules {
  private static final List<String> PROBES = List.of("livenessProbe", "readinessProbe", "startupProbe");
  private static final List<String> HANDLERS = List.of("exec", "httpGet", "tcpSocket", "grpc", "sleep");
  private static final Pattern EXPOSED_FIELDS = Pattern.compile("metadata\\.(name|namespace|uid)"
      + "|metadata\\.(labels|annotations)\\['.+'\\]|spec\\.(nodeName|serviceAccountName)|status\\.(host|pod)IPs?");

  private ContainerRules() {}

  static void container(Field container, Set<String> volumes, boolean init) {
    if (container.at("name").require()) {
      container.at("name").check(Names::dnsLabel);
    }
    container.at("image").require();
    container.at("imagePullPolicy").oneOf("Always", "IfNotPresent", "Never");
    container.at("terminationMessagePolicy").oneOf("File", "FallbackToLogsOnError");
    ports(container.at("ports"));
    container.at("env").items().forEach(ContainerRules::variable);
    for (Field source : container.at("envFrom").items()) {
      List.of("configMapRef", "secretRef").stream().filter(source::has)
          .forEach(ref -> source.at(ref).at("name").require());
      if (source.has("configMapRef") == source.has("secretRef")) {
        container.at("envFrom").holding("").invalid("must specify exactly one of: `configMapRef` or `secretRef`");
      }
    }
    mounts(container.at("volumeMounts"), volumes);
    resources(container.at("resources"));
    identities(container.at("securityContext"));
    boolean runsToCompletion = init && !container.at("restartPolicy").text().equals("Always");
    for (String name : List.of("livenessProbe", "readinessProbe", "startupProbe", "lifecycle")) {
      Field part = container.at(name);
      if (part.isPresent() && runsToCompletion) {
        part.forbidden("may not be set for init containers without restartPolicy=Always");
      } else if (part.isPresent() && PROBES.contains(name)) {
        probe(part, name.equals("readinessProbe"));
      } else {
        Stream.of("postStart", "preStop").filter(part::has).forEach(hook -> handler(part.at(hook)));
      }
    }
  }

  private static void ports(Field ports) {
    Set<String> names = new HashSet<>();
    for (Field port : ports.items()) {
      Field name = port.at("name");
      name.checkIfSet(Names::portName);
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
  static void port(Field port) {
    if (port.value() instanceof Json.Text) {
      port.check(Names::portName);
    } else {
      port.between(1, 65_535);
    }
  }

  static void hostPorts(Field spec) {
    Set<String> taken = new HashSet<>();
    for (Field container : spec.at("containers").items()) {
      for (Field port : container.at("ports").items()) {
        Field host = port.at("hostPort");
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

  private static void variable(Field variable) {
    if (variable.at("name").require()) {
      variable.at("name").check(Names::environmentVariable);
    }
    Field from = variable.at("valueFrom");
    if (!from.isPresent()) {
      return;
    }
    for (String reference : List.of("configMapKeyRef", "secretKeyRef")) {
      if (from.has(reference)) {
        from.at(reference).at("name").check(Names::dnsSubdomain);
        if (from.at(reference).at("key").require()) {
          from.at(reference).at("key").check(Names::dataKey);
        }
      }
    }
    Field path = from.at("fieldRef").at("fieldPath");
    if (from.has("fieldRef") && path.require() && !EXPOSED_FIELDS.matcher(path.text()).matches()) {
      path.invalid("error converting fieldPath: field label not supported: " + path.text());
    }
    if (from.isEmpty()) {
      from.holding("")
          .invalid("must specify one of: `fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`");
    } else if (variable.has("value")) {
      from.holding("").invalid("may not be specified when `value` is not empty");
    } else if (from.object().size() > 1) {
      from.holding("").invalid("may not have more than one field specified at a time");
    }
  }

  private static void mounts(Field mounts, Set<String> volumes) {
    Set<String> paths = new HashSet<>();
    for (Field mount : mounts.items()) {
      mount.at("name").require();
      if (!volumes.contains(mount.at("name").text())) {
        mount.at("name").notFound();
      }
      mount.at("mountPath").require();
      if (!paths.add(mount.at("mountPath").text())) {
        mount.at("mountPath").invalid("must be unique");
      }
      relativePath(mounts.at("subPath").holding(mount.at("subPath").text()));
    }
  }

  static void relativePath(Field path) {
    if (path.text().startsWith("/")) {
      path.invalid("must be a relative path");
    }
    if (("/" + path.text() + "/").contains("/../")) {
      path.invalid("must not contain '..'");
    }
  }

  private static void resources(Field resources) {
    for (String side : List.of("limits", "requests")) {
      for (String name : resources.at(side).object().names()) {
        Field amount = resources.at(side).key(name);
        if (!name.contains("/") && !name.matches("cpu|memory|ephemeral-storage|hugepages-.*")) {
          amount.holding(name).invalid("must be a standard resource for containers");
        }
        if (Quantity.amount(amount.value()).signum() < 0) {
          amount.invalid("must be greater than or equal to 0");
        }
      }
    }
    Field requests = resources.at("requests");
    requests.object().fields().forEach((name, request) -> {
      Json limit = resources.object().at("limits", name);
      boolean extended = name.startsWith("hugepages-") || (name.contains("/") && !name.contains("kubernetes.io/"));
      int excess = limit == null ? 0 : Quantity.amount(request).compareTo(Quantity.amount(limit));
      if (extended && limit == null) {
        resources.at("limits").required("Limit must be set for non overcommitable resources");
      } else if (excess > 0 || (extended && excess < 0)) {
        requests.holding(request).invalid("must be " + (extended ? "" : "less than or ") + "equal to " + name
            + " limit of " + resources.object().object("limits").text(name));
      }
    });
  }

  static void identities(Field context) {
    Stream.of("runAsUser", "runAsGroup", "fsGroup").filter(context::has)
        .forEach(id -> context.at(id).between(0, Integer.MAX_VALUE));
    if (context.at("privileged").isTrue() && Json.of(false).equals(context.at("allowPrivilegeEscalation").value())) {
      context.invalid("cannot set `allowPrivilegeEscalation` to false and `privileged` to true");
    }
  }

  private static void probe(Field probe, boolean readiness) {
    handler(probe);
    List.of("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold")
        .forEach(name -> probe.at(name).nonNegative());
    if (!readiness && probe.at("successThreshold").integer() != 1) {
      probe.at("successThreshold").invalid("must be 1");
    }
  }

  private static void handler(Field handler) {
    List<String> given = HANDLERS.stream().filter(handler::has).toList();
    if (given.isEmpty()) {
      handler.required("must specify a handler type");
      return;
    }
    given.stream().skip(1).forEach(extra -> handler.at(extra).forbidden("may not specify more than 1 handler type"));
    Field action = handler.at(given.get(0));
    if (given.get(0).equals("exec")) {
      action.at("command").require();
    } else if (action.has("port")) {
      port(action.at("port"));
      action.at("scheme").oneOf("HTTP", "HTTPS");
    }
  }
}
