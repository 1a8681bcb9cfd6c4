package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import dev.kubesim.apiserver.internal.syntax.Quantity;
import java.util.List;
import java.util.stream.Stream;

/** Checks a HorizontalPodAutoscaler, in either version. */
public final class AutoscalerRules {
  private static final List<String> SOURCES = List.of("object", "external", "pods", "resource", "containerResource");

  private AutoscalerRules() {}

  public static void autoscaler(ValidatedField object) {
    ValidatedField spec = object.at("spec");
    spec.at("minReplicas").positive();
    if (spec.at("maxReplicas").integer() < Math.max(1, spec.at("minReplicas").integer())) {
      spec.at("maxReplicas").invalid("must be greater than 0, and greater than or equal to `minReplicas`");
    }
    ValidatedField target = spec.at("scaleTargetRef");
    target.at("kind").require(NameRules::pathSegment);
    target.at("name").require(NameRules::pathSegment);
    if (!target.at("apiVersion").text().matches("[^/]+/[^/]*")
        && !target.at("kind").text().equals("ReplicationController")) {
      target.at("apiVersion").holding(target.at("apiVersion").text()).invalid("apiVersion must specify API group");
    }
    List<ValidatedField> metrics = spec.at("metrics").items();
    metrics.forEach(AutoscalerRules::metric);
    if (spec.at("minReplicas").integer() == 0
        && metrics.stream().noneMatch(each -> each.has("object") || each.has("external"))) {
      spec.at("metrics")
          .forbidden("must specify at least one Object or External metric to support scaling to zero replicas");
    }
    Stream.of("scaleUp", "scaleDown").map(spec.at("behavior")::at).forEach(AutoscalerRules::behaviour);
  }

  private static void metric(ValidatedField metric) {
    ValidatedField type = metric.at("type");
    type.require();
    type.oneOf("ContainerResource", "External", "Object", "Pods", "Resource");
    if (!type.text().matches("ContainerResource|External|Object|Pods|Resource")) {
      return;
    }
    String chosen = Character.toLowerCase(type.text().charAt(0)) + type.text().substring(1);
    metric.at(chosen).require();
    // Of several sources only the first is checked.
    List<String> given = SOURCES.stream().filter(metric::has).toList();
    given.stream().limit(1).forEach(name -> source(name, metric.at(name)));
    if (given.size() > 1) {
      given.stream().filter(name -> !name.equals(chosen))
          .forEach(name -> metric.at(name).forbidden("must populate the given metric source only"));
    }
  }

  private static void source(String kind, ValidatedField source) {
    boolean ofResource = kind.equals("resource") || kind.equals("containerResource");
    if (ofResource) {
      source.at("name").require();
    } else {
      source.at("metric").at("name").require(NameRules::pathSegment);
    }
    if (kind.equals("object")) {
      List.of("kind", "name").forEach(name -> source.at("describedObject").at(name).require(NameRules::pathSegment));
    } else if (kind.equals("containerResource")) {
      source.at("container").require(NameRules::dnsLabel);
    }
    ValidatedField target = source.at("target");
    target(target);
    String other = ofResource ? "averageUtilization" : "value";
    if (!target.has("averageValue") && (kind.equals("pods") || !target.has(other))) {
      target.at(ofResource ? other : "averageValue").required("must set a target");
    } else if (target.has("averageValue") && target.has(other) && (ofResource || kind.equals("external"))) {
      target.at(ofResource ? "averageValue" : other).forbidden("may not set both " + other + " and averageValue");
    }
  }

  private static void target(ValidatedField target) {
    target.at("type").require();
    target.at("type")
        .check(text -> text.matches("Utilization|Value|AverageValue")
            ? List.of()
            : List.of("must be either Utilization, Value, or AverageValue"));
    target.at("averageUtilization").positive();
    for (ValidatedField amount : List.of(target.at("value"), target.at("averageValue"))) {
      if (amount.isPresent() && Quantity.amount(amount.value()).signum() <= 0) {
        amount.invalid("must be positive");
      }
    }
  }

  private static void behaviour(ValidatedField rules) {
    rules.at("stabilizationWindowSeconds").between(0, 3600);
    rules.at("selectPolicy").oneOf("Disabled", "Max", "Min");
    for (ValidatedField policy : rules.at("policies").items()) {
      policy.at("type").oneOf("Percent", "Pods");
      policy.at("value").positive();
      policy.at("periodSeconds").between(1, 1800);
    }
  }
}
