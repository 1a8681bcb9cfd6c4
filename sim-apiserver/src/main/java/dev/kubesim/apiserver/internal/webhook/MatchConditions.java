package dev.kubesim.apiserver.internal.webhook;

import dev.kubesim.apiserver.internal.crd.AdmissionExpression;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The {@code matchConditions} of a webhook or a policy. */
public final class MatchConditions {
  private MatchConditions() {}

  /**
   * False if any is false, even beside one that cannot be evaluated. Otherwise such a one is thrown, as an
   * {@link IllegalArgumentException}.
   */
  public static boolean hold(JsonObject holder, Supplier<Map<String, Object>> variables) {
    List<String> errors = new ArrayList<>();
    for (JsonObject condition : holder.array("matchConditions").objects()) {
      String expression = condition.text("expression");
      try {
        if (!Boolean.TRUE.equals(AdmissionExpression.compile(expression).evaluate(variables.get()))) {
          return false;
        }
      } catch (IllegalArgumentException e) {
        errors.add("expression '" + expression + "' resulted in error: " + e.getMessage());
      }
    }
    if (!errors.isEmpty()) {
      throw new IllegalArgumentException(errors.size() == 1 ? errors.get(0) : errors.toString());
    }
    return true;
  }
}
