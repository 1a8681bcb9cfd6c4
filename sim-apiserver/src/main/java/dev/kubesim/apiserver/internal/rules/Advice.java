package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import dev.kubesim.apiserver.json.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The warnings that the real server gives about an object that it accepts. */
public final class Advice {
  private static final Map<String, List<String>> POD_SPECS =
      Map.of("Pod", List.of("spec"), "PodTemplate", List.of("template", "spec"),
          "CronJob", List.of("spec", "jobTemplate", "spec", "template", "spec"));
  private static final List<String> WORKLOADS =
      List.of("Deployment", "ReplicaSet", "ReplicationController", "StatefulSet", "DaemonSet", "Job");

  private Advice() {}

  public static void about(ValidatedField object, List<String> warnings) {
    String kind = object.at("kind").text();
    if (kind.equals("Service")) {
      service(object.at("spec"), warnings);
    } else if (kind.equals("Ingress") && !object.isUpdate() && !object.at("spec").has("ingressClassName")
        && object.at("metadata").at("annotations").has(NetworkingRules.CLASS_ANNOTATION)) {
      warnings
          .add("annotation \"kubernetes.io/ingress.class\" is deprecated, please use 'spec.ingressClassName' instead");
    } else if (POD_SPECS.containsKey(kind) || WORKLOADS.contains(kind)) {
      if (!object.isUpdate()) {
        hostname(kind, NameRules.dnsLabel(Metadata.name(object.object())), warnings);
      } else if (kind.equals("Pod") || !object.at("metadata").at("generation").isChanged()) {
        return;
      }
      ValidatedField spec = object;
      for (String step : POD_SPECS.getOrDefault(kind, List.of("spec", "template", "spec"))) {
        spec = spec.at(step);
      }
      Map<String, ValidatedField> ports = new HashMap<>();
      Stream.of("initContainers", "containers").map(spec::at).flatMap(list -> list.items().stream())
          .forEach(container -> container(container, ports, warnings));
    }
  }

  private static void hostname(String kind, List<String> problems, List<String> warnings) {
    if (!problems.isEmpty() && !kind.matches("PodTemplate|DaemonSet")) {
      warnings.add(
          "metadata.name: this is used in " + (kind.equals("Pod") ? "the Pod's hostname" : "Pod names and hostnames")
              + ", which can result in surprising behavior; a DNS label is recommended: [" + String.join(" ", problems)
              + "]");
    }
  }

  private static void container(ValidatedField container, Map<String, ValidatedField> ports, List<String> warnings) {
    for (String side : List.of("limits", "requests")) {
      for (String name : List.of("memory", "ephemeral-storage")) {
        ValidatedField amount = container.at("resources").at(side).key(name);
        if (Quantity.amount(amount.value()).stripTrailingZeros().scale() > 0) {
          warnings.add(amount.path() + ": fractional byte value " + amount.value() + " is invalid, must be an integer");
        }
      }
    }
    Set<String> names = new HashSet<>();
    for (ValidatedField variable : container.at("env").items()) {
      String name = variable.at("name").text();
      if (!names.add(name) && !variable.at("value").text().contains("$(" + name + ")")) {
        warnings.add(variable.path() + ": hides previous definition of " + Json.of(name)
            + ", which may be dropped when using apply");
      }
    }
    for (ValidatedField port : container.at("ports").items()) {
      ValidatedField earlier = ports.putIfAbsent(port.object().without("name").sorted().toString(), port);
      if (earlier != null) {
        warnings.add(port.path() + ": duplicate port definition with " + earlier.path());
      }
    }
  }

  private static void service(ValidatedField spec, List<String> warnings) {
    if (spec.at("clusterIP").text().equals("None")) {
      Stream.of("loadBalancerIP", "externalIPs").filter(spec::has)
          .forEach(name -> warnings.add("spec." + name + " is ignored for headless services"));
      if (!spec.at("sessionAffinity").text().equals("None")) {
        warnings.add("spec.SessionAffinity is ignored for headless services");
      }
    }
    if (spec.has("externalName") && !spec.at("type").text().equals("ExternalName")) {
      warnings.add("spec.externalName is ignored when spec.type is not \"ExternalName\"");
    }
  }
}
