package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.List;
import java.util.stream.Stream;

/** Checks a HorizontalPodAutoscaler, in either version. */
public final class AutoscalerRules {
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
    ValidatedField source = metric.at(Character.toLowerCase(type.text().charAt(0)) + type.text().substring(1));
    if (!source.require()) {
      return;
    }
    boolean ofResource = type.text().endsWith("Resource");
    (ofResource ? source : source.at("metric")).at("name").require();
    ValidatedField target = source.at("target");
    target.at("type").require();
    target.at("type")
        .check(text -> text.matches("Utilization|Value|AverageValue")
            ? List.of()
            : List.of("must be either Utilization, Value, or AverageValue"));
    target.at("averageUtilization").positive();
    if (!target.has("averageValue") && !target.has(ofResource ? "averageUtilization" : "value")) {
      target.at(ofResource ? "averageUtilization" : "averageValue").required("must set a target");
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
