package dev.kubesim.apiserver.internal.rules;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Checks the parts of a Pod's spec that say where it may run. */
final class PlacementRules {
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

  private PlacementRules() {}

  static void validate(ValidatedField spec) {
    spec.at("tolerations").items().forEach(PlacementRules::toleration);
    Map<String, ValidatedField> spreads = new HashMap<>();
    for (ValidatedField constraint : spec.at("topologySpreadConstraints").items()) {
      spread(constraint);
      String pair = "{" + constraint.at("topologyKey").text() + ", " + constraint.at("whenUnsatisfiable").text() + "}";
      ValidatedField earlier = spreads.put(pair, constraint);
      if (earlier != null) {
        earlier.at("{topologyKey, whenUnsatisfiable}").holding(pair).duplicate();
      }
    }
    if (spec.has("affinity")) {
      affinity(spec.at("affinity"));
    }
  }

  private static void spread(ValidatedField constraint) {
    constraint.at("maxSkew").positive();
    constraint.at("minDomains").positive();
    constraint.at("topologyKey").require();
    constraint.at("whenUnsatisfiable").oneOf("DoNotSchedule", "ScheduleAnyway");
    if (constraint.has("minDomains") && !constraint.at("whenUnsatisfiable").text().equals("DoNotSchedule")) {
      constraint.at("minDomains").invalid("can only use minDomains if whenUnsatisfiable=DoNotSchedule");
    }
    List.of("nodeAffinityPolicy", "nodeTaintsPolicy").forEach(name -> constraint.at(name).oneOf("Honor", "Ignore"));
    peers(constraint);
  }

  private static void peers(ValidatedField term) {
    MetadataRules.selector(term.at("labelSelector"));
    for (ValidatedField keys : List.of(term.at("matchLabelKeys"), term.at("mismatchLabelKeys"))) {
      keys.items().forEach(key -> key.check(NameRules::qualifiedName));
      if (keys.isPresent() && !term.has("labelSelector")) {
        keys.forbidden("must not be specified when labelSelector is not set");
      }
    }
  }

  static void nodeSelector(ValidatedField selector) {
    ValidatedField terms = selector.at("nodeSelectorTerms");
    if (terms.isEmpty()) {
      terms.required("must have at least one node selector term");
    }
    terms.items().forEach(PlacementRules::nodeTerm);
  }

  private static void nodeTerm(ValidatedField term) {
    for (ValidatedField expression : term.at("matchExpressions").items()) {
      if (!expression.at("operator").text().matches("Gt|Lt")) {
        MetadataRules.requirement(expression);
      } else {
        expression.at("key").check(NameRules::qualifiedName);
        single(expression.at("values"), NameRules::labelValue);
      }
    }
    for (ValidatedField expression : term.at("matchFields").items()) {
      expression.at("key")
          .check(key -> key.equals("metadata.name") ? List.of() : List.of("not a valid field selector key"));
      expression.at("operator")
          .check(text -> text.matches("In|NotIn") ? List.of() : List.of("not a valid selector operator"));
      single(expression.at("values"), NameRules::dnsSubdomain);
    }
  }

  private static void single(ValidatedField values, Function<String, List<String>> rule) {
    values.items().forEach(value -> value.check(rule));
    if (values.items().size() != 1) {
      values.required("must be only one value for this `operator`");
    }
  }

  static void toleration(ValidatedField toleration) {
    ValidatedField operator = toleration.at("operator");
    boolean exists = operator.text().equals("Exists");
    toleration.at("key").checkIfSet(NameRules::qualifiedName);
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
    operator.holding(toleration.at("value").text()).check(NameRules::labelValue);
    toleration.at("effect").oneOf("NoSchedule", "PreferNoSchedule", "NoExecute");
  }

  private static void affinity(ValidatedField affinity) {
    ValidatedField nodes = affinity.at("nodeAffinity");
    if (nodes.has(REQUIRED)) {
      nodeSelector(nodes.at(REQUIRED));
    }
    for (ValidatedField preference : nodes.at(PREFERRED).items()) {
      preference.at("weight").between(1, 100);
      nodeTerm(preference.at("preference"));
    }
    for (String kind : List.of("podAffinity", "podAntiAffinity")) {
      affinity.at(kind).at(REQUIRED).items().forEach(PlacementRules::podTerm);
      for (ValidatedField preference : affinity.at(kind).at(PREFERRED).items()) {
        preference.at("weight").between(1, 100);
        podTerm(preference.at("podAffinityTerm"));
      }
    }
  }

  private static void podTerm(ValidatedField term) {
    peers(term);
    MetadataRules.selector(term.at("namespaceSelector"));
    term.at("namespaces").items().forEach(name -> term.at("namespace").holding(name.text()).check(NameRules::dnsLabel));
    term.at("topologyKey").require();
    term.at("topologyKey").check(NameRules::qualifiedName);
  }
}
