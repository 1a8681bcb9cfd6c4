package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.internal.crd.AdmissionExpression;
import dev.kubesim.apiserver.internal.rules.ClientConfigRules;
import dev.kubesim.apiserver.internal.rules.MetadataRules;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.internal.syntax.NameRules;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks webhook configurations, admission policies and their bindings. */
final class AdmissionRules {
  private static final int MOST_CONDITIONS = 64;

  private AdmissionRules() {}

  static void webhooks(ValidatedField configuration) {
    Set<String> names = new HashSet<>();
    for (ValidatedField webhook : configuration.at("webhooks").items()) {
      ValidatedField name = webhook.at("name");
      name.require(NameRules::dnsSubdomain);
      if (!name.isEmpty()) {
        name.unique(names);
        if (name.text().split("\\.", -1).length < 3) {
          name.invalid("should be a domain with at least three segments separated by dots");
        }
      }
      webhook.at("rules").items().forEach(AdmissionRules::rule);
      webhook.at("failurePolicy").oneOf("Fail", "Ignore");
      webhook.at("reinvocationPolicy").oneOf("IfNeeded", "Never");
      if (webhook.has("sideEffects")) {
        webhook.at("sideEffects").oneOf("None", "NoneOnDryRun");
      } else {
        webhook.at("sideEffects").required("must specify one of None, NoneOnDryRun");
      }
      webhook.at("timeoutSeconds").between(1, 30);
      reviewVersions(webhook.at("admissionReviewVersions"));
      ClientConfigRules.validate(webhook.at("clientConfig"));
      selectors(webhook);
      conditions(webhook.at("matchConditions"));
    }
  }

  private static void selectors(ValidatedField holder) {
    holder.at("matchPolicy").oneOf("Equivalent", "Exact");
    MetadataRules.selector(holder.at("namespaceSelector"));
    MetadataRules.selector(holder.at("objectSelector"));
  }

  private static void rule(ValidatedField rule) {
    for (String list : List.of("operations", "apiGroups", "apiVersions")) {
      if (rule.at(list).require() && rule.at(list).items().size() > 1
          && rule.object().array(list).texts().contains("*")) {
        rule.at(list).invalid("if '*' is present, must not specify other " + list);
      }
    }
    rule.at("operations").items().forEach(item -> item.oneOf("*", "CONNECT", "CREATE", "DELETE", "UPDATE"));
    rule.at("apiVersions").items().forEach(ValidatedField::require);
    Set<String> names = new HashSet<>();
    for (ValidatedField name : rule.at("resourceNames").items()) {
      name.check(NameRules::pathSegment);
      name.unique(names);
    }
    rule.at("scope").oneOf("*", "Cluster", "Namespaced");
    ValidatedField resources = rule.at("resources");
    resources.require();
    resources.items().forEach(ValidatedField::require);
    List<String> all = rule.object().array("resources").texts();
    if (all.size() > 1 && all.contains("*/*")) {
      resources.invalid("if '*/*' is present, must not specify other resources");
    }
    if (all.contains("*") && all.stream().anyMatch(one -> !one.equals("*") && !one.contains("/"))) {
      resources.invalid("if '*' is present, must not specify other resources without subresources");
    }
  }

  private static void reviewVersions(ValidatedField versions) {
    Set<String> seen = new HashSet<>();
    for (ValidatedField version : versions.items()) {
      if (seen.add(version.text())) {
        version.check(NameRules::dns1035Label);
      } else {
        version.invalid("duplicate version");
      }
    }
    if (versions.isEmpty()) {
      versions.required("must specify one of v1, v1beta1");
    } else if (!seen.contains("v1") && !seen.contains("v1beta1")) {
      versions.invalid("must include at least one of v1, v1beta1");
    }
  }

  private static void conditions(ValidatedField conditions) {
    if (conditions.items().size() > MOST_CONDITIONS) {
      conditions.tooMany(conditions.items().size(), MOST_CONDITIONS);
    }
    Set<String> names = new HashSet<>();
    for (ValidatedField condition : conditions.items()) {
      condition.at("name").require(NameRules::qualifiedName);
      condition.at("name").unique(names);
      expression(condition.at("expression"), "bool");
    }
  }

  private static void expression(ValidatedField expression, String resultType) {
    if (expression.text().isBlank()) {
      expression.required("expression is not specified");
      return;
    }
    try {
      AdmissionExpression.compile(expression.text()).requireType(resultType);
    } catch (IllegalArgumentException e) {
      expression.invalid("compilation failed: " + e.getMessage());
    }
  }

  static void policy(ValidatedField policy) {
    ValidatedField spec = policy.at("spec");
    spec.at("failurePolicy").oneOf("Fail", "Ignore");
    if (spec.has("paramKind")) {
      spec.at("paramKind").at("apiVersion").require();
      spec.at("paramKind").at("kind").require();
    }
    if (spec.has("matchConstraints")) {
      resources(spec.at("matchConstraints"));
      spec.at("matchConstraints").at("resourceRules").require();
    } else {
      spec.at("matchConstraints").required("");
    }
    conditions(spec.at("matchConditions"));
    for (ValidatedField variable : spec.at("variables").items()) {
      variable.at("name").require(
          name -> name.matches("[_a-zA-Z][_a-zA-Z0-9]*") ? List.of() : List.of("name is not a valid CEL identifier"));
      expression(variable.at("expression"), "dyn");
    }
    if (spec.at("validations").isEmpty() && spec.at("auditAnnotations").isEmpty()) {
      Stream.of("validations", "auditAnnotations")
          .forEach(name -> spec.at(name).required("validations or auditAnnotations must contain at least one item"));
    }
    Set<String> keys = new HashSet<>();
    for (ValidatedField annotation : spec.at("auditAnnotations").items()) {
      annotation.at("key").check(key -> NameRules.qualifiedName(policy.at("metadata").at("name").text() + "/" + key));
      annotation.at("key").unique(keys);
      expression(annotation.at("valueExpression"), "dyn");
    }
    for (ValidatedField validation : spec.at("validations").items()) {
      expression(validation.at("expression"), "bool");
      if (!validation.at("messageExpression").isEmpty()) {
        expression(validation.at("messageExpression"), "string");
      }
      if (validation.at("message").text().strip().contains("\n")) {
        validation.at("message").invalid("message must not contain line breaks");
      }
      validation.at("reason").oneOf("Forbidden", "Invalid", "RequestEntityTooLarge");
    }
  }

  private static void resources(ValidatedField resources) {
    selectors(resources);
    resources.at("resourceRules").items().forEach(AdmissionRules::rule);
    resources.at("excludeResourceRules").items().forEach(AdmissionRules::rule);
  }

  static void binding(ValidatedField binding) {
    ValidatedField spec = binding.at("spec");
    spec.at("policyName").require(NameRules::dnsSubdomain);
    resources(spec.at("matchResources"));
    ValidatedField actions = spec.at("validationActions");
    Set<String> seen = new HashSet<>();
    for (ValidatedField action : actions.items()) {
      action.oneOf("Audit", "Deny", "Warn");
      action.unique(seen);
    }
    if (seen.isEmpty()) {
      actions.required("at least one validation action is required");
    } else if (seen.containsAll(List.of("Deny", "Warn"))) {
      actions.invalid("must not contain both Deny and Warn");
    }
    ValidatedField params = spec.at("paramRef");
    if (params.isPresent()) {
      if (params.has("name") && params.has("selector")) {
        params.at("name").forbidden("name and selector are mutually exclusive");
        params.at("selector").forbidden("name and selector are mutually exclusive");
      } else if (!params.has("name") && !params.has("selector")) {
        params.required("one of name or selector must be specified");
      }
      MetadataRules.selector(params.at("selector"));
      params.at("parameterNotFoundAction").requireOneOf("Deny", "Allow");
    }
  }
}
