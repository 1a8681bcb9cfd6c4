package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.types.CelType;
import dev.cel.common.types.SimpleType;
import dev.kubesim.apiserver.internal.status.ValidatedField;

/** Checks the entries of {@code x-kubernetes-validations} as a CRD is written. */
final class RuleDefinitions {
  private RuleDefinitions() {}

  static void check(ValidatedField rule, Structure node) {
    if (rule.at("rule").text().isBlank()) {
      rule.at("rule").required("rule is not specified");
    }
    rule.at("reason").oneOf("FieldValueDuplicate", "FieldValueForbidden", "FieldValueInvalid", "FieldValueRequired");
    int known = rule.causes().size();
    Structure place = node;
    for (String step : RuleCheck.steps(rule.at("fieldPath").text())) {
      place = place == null ? null : place.field(step);
    }
    if (place == null) {
      rule.at("fieldPath").invalid("must be a valid path");
      return;
    }
    CelTypes types = new CelTypes(node, rule.at("optionalOldSelf").isTrue());
    compile(rule.at("rule"), types, SimpleType.BOOL);
    compile(rule.at("messageExpression"), types, SimpleType.STRING);
    if (rule.has("optionalOldSelf") && rule.causes().size() == known && !isTransition(rule)) {
      rule.at("optionalOldSelf").invalid("may not be set if oldSelf is not used in rule");
    }
  }

  private static void compile(ValidatedField expression, CelTypes types, CelType result) {
    try {
      if (!expression.text().isBlank()) {
        CelRule.compile(expression.text());
        types.check(expression.text(), result);
      }
    } catch (IllegalArgumentException e) {
      expression.invalid("compilation failed: " + e.getMessage());
    }
  }

  static void refuseTransition(ValidatedField rule) {
    if (isTransition(rule)) {
      rule.at("rule").invalid("oldSelf cannot be used on the uncorrelatable portion of the schema");
    }
  }

  private static boolean isTransition(ValidatedField rule) {
    try {
      return CelRule.compile(rule.at("rule").text()).usesOldSelf();
    } catch (IllegalArgumentException reportedElsewhere) {
      return false;
    }
  }
}
