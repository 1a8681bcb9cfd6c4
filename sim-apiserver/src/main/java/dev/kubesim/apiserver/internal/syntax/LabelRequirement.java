package dev.kubesim.apiserver.internal.syntax;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import java.util.regex.Pattern;

/** One condition of a label selector. */
public record LabelRequirement(String key, Operator operator, List<String> values) {
  private static final Pattern INTEGER = Pattern.compile("[+-]?[0-9]{1,18}");

  /** How the label's value is compared. */
  public enum Operator {
    EQUALS, NOT_EQUALS, IN, NOT_IN, EXISTS, DOES_NOT_EXIST, GREATER, LESS
  }

  public LabelRequirement {
    boolean takesNone = operator == Operator.EXISTS || operator == Operator.DOES_NOT_EXIST;
    if (takesNone != values.isEmpty()) {
      throw new IllegalArgumentException(takesNone
          ? "values set must be empty for exists and does not exist"
          : "for 'in', 'notin' operators, values set can't be empty");
    }
    if ((operator == Operator.GREATER || operator == Operator.LESS) && !INTEGER.matcher(values.get(0)).matches()) {
      throw new IllegalArgumentException("for 'Gt', 'Lt' operators, the value must be an integer");
    }
    values = values.size() < 2 ? List.copyOf(values) : values.stream().distinct().sorted().toList();
  }

  public boolean matches(JsonObject labels) {
    if (!(labels.get(key) instanceof Json.Text label)) {
      return operator == Operator.DOES_NOT_EXIST || operator == Operator.NOT_EQUALS || operator == Operator.NOT_IN;
    }
    String value = label.value();
    return switch (operator) {
      case EQUALS, IN -> values.contains(value);
      case NOT_EQUALS, NOT_IN -> !values.contains(value);
      case EXISTS -> true;
      case DOES_NOT_EXIST -> false;
      case GREATER -> INTEGER.matcher(value).matches() && Long.parseLong(value) > Long.parseLong(values.get(0));
      case LESS -> INTEGER.matcher(value).matches() && Long.parseLong(value) < Long.parseLong(values.get(0));
    };
  }

  @Override
  public String toString() {
    String joined = String.join(",", values);
    return switch (operator) {
      case EQUALS -> key + "=" + joined;
      case NOT_EQUALS -> key + "!=" + joined;
      case IN -> key + " in (" + joined + ")";
      case NOT_IN -> key + " notin (" + joined + ")";
      case EXISTS -> key;
      case DOES_NOT_EXIST -> "!" + key;
      case GREATER -> key + ">" + joined;
      case LESS -> key + "<" + joined;
    };
  }
}
