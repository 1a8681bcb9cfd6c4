package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.status.ApiFailure;
import dev.kubesim.apiserver.internal.status.Field;

/** CEL rules. */
@SuppressWarnings("DoNotCallSuggester")
final class RuleCheck {
  private RuleCheck() {}

  static void check(Field object, Structure root) {
    throw ApiFailure.notModelled("CEL rules");
  }

  static void checkDefinition(Field rule) {
    rule.at("rule").require();
  }
}
