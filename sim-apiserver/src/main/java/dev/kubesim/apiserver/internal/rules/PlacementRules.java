package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.Field;
import dev.kubesim.apiserver.internal.syntax.Names;
import java.util.List;

/** Checks the parts of a Pod's spec that say where it may run. */
final class PlacementRules {
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

  private PlacementRules() {}

  static void validate(Field spec) {
    spec.at("tolerations").items().forEach(PlacementRules::toleration);
    for (Field constraint : spec.at("topologySpreadConstraints").items()) {
      if (constraint.at("maxSkew").integer() <= 0) {
        constraint.at("maxSkew").invalid("must be greater than zero");
      }
      constraint.at("topologyKey").require();
      constraint.at("whenUnsatisfiable").oneOf("DoNotSchedule", "ScheduleAnyway");
      MetadataRules.selector(constraint.at("labelSelector"));
    }
    if (spec.has("affinity")) {
      affinity(spec.at("affinity"));
    }
  }

  private static void toleration(Field toleration) {
    Field operator = toleration.at("operator");
    boolean exists = operator.text().equals("Exists");
    toleration.at("key").checkIfSet(Names::qualifiedName);
    if (!toleration.has("key") && !exists) {
      operator.invalid("operator must be Exists when `key` is empty, which means \"match all values and all keys\"");
    }
    if (toleration.has("tolerationSeconds") && !toleration.at("effect").text().equals("NoExecute")) {
      toleration.at("effect").invalid("effect must be 'NoExecute' when `tolerationSeconds` is set");
    }
    if (exists && toleration.has("value")) {
      operator.invalid("value must be empty when `operator` is 'Exists'");
    }
    operator.oneOf("Equal", "Exists");
    toleration.at("effect").oneOf("NoSchedule", "PreferNoSchedule", "NoExecute");
  }

  private static void affinity(Field affinity) {
    Field nodes = affinity.at("nodeAffinity");
    Field terms = nodes.at(REQUIRED).at("nodeSelectorTerms");
    if (nodes.has(REQUIRED) && terms.isEmpty()) {
      terms.required("must have at least one node selector term");
    }
    for (Field term : terms.items()) {
      term.at("matchExpressions").items().stream()
          .filter(each -> each.at("operator").text().endsWith("In") && !each.has("values"))
          .forEach(each -> each.at("values").required("must be specified when `operator` is 'In' or 'NotIn'"));
    }
    nodes.at(PREFERRED).items().forEach(preference -> preference.at("weight").between(1, 100));
    for (String kind : List.of("podAffinity", "podAntiAffinity")) {
      affinity.at(kind).at(REQUIRED).items().forEach(PlacementRules::podTerm);
      for (Field preference : affinity.at(kind).at(PREFERRED).items()) {
        preference.at("weight").between(1, 100);
        podTerm(preference.at("podAffinityTerm"));
      }
    }
  }

  private static void podTerm(Field term) {
    MetadataRules.selector(term.at("labelSelector"));
    term.at("topologyKey").require();
    term.at("topologyKey").check(Names::qualifiedName);
  }
}
