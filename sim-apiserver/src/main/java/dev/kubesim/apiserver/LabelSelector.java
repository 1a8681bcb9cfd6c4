package dev.kubesim.apiserver;

import dev.kubesim.apiserver.internal.syntax.LabelRequirement;
import dev.kubesim.apiserver.internal.syntax.LabelRequirement.Operator;
import dev.kubesim.apiserver.internal.syntax.LabelSelectorParser;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Conditions on labels that must all hold. With none, it matches everything. */
public final class LabelSelector {
  private final List<LabelRequirement> requirements;

  private LabelSelector(List<LabelRequirement> requirements) {
    this.requirements = requirements;
    requirements.sort(Comparator.comparing(LabelRequirement::key));
  }

  /**
   * Reads the form that queries and kubectl use, such as {@code app=shop,tier in (web,db),!canary}.
   *
   * @throws IllegalArgumentException saying what is wrong with the text
   */
  public static LabelSelector parse(String text) {
    return new LabelSelector(LabelSelectorParser.parse(text));
  }

  /**
   * Reads {@code matchLabels} and {@code matchExpressions}.
   *
   * @throws IllegalArgumentException if an operator is unknown or has the wrong number of values
   */
  public static LabelSelector of(JsonObject selector) {
    List<LabelRequirement> requirements = new ArrayList<>();
    JsonObject labels = selector.object("matchLabels");
    for (String key : labels.fields().keySet()) {
      requirements.add(new LabelRequirement(key, Operator.EQUALS, List.of(labels.text(key))));
    }
    for (JsonObject expression : selector.array("matchExpressions").objects()) {
      Operator operator = switch (expression.text("operator")) {
        case "In" -> Operator.IN;
        case "NotIn" -> Operator.NOT_IN;
        case "Exists" -> Operator.EXISTS;
        case "DoesNotExist" -> Operator.DOES_NOT_EXIST;
        default -> throw new IllegalArgumentException(
            "\"" + expression.text("operator") + "\" is not a valid label selector operator");
      };
      requirements.add(new LabelRequirement(expression.text("key"), operator, expression.array("values").texts()));
    }
    return new LabelSelector(requirements);
  }

  public boolean matches(JsonObject labels) {
    for (LabelRequirement requirement : requirements) {
      if (!requirement.matches(labels)) {
        return false;
      }
    }
    return true;
  }

  public boolean isEmpty() {
    return requirements.isEmpty();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LabelSelector that && requirements.equals(that.requirements);
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** The text that {@link #parse} reads, with keys and values sorted. */
  @Override
  public String toString() {
    return requirements.stream().map(LabelRequirement::toString).collect(Collectors.joining(","));
  }
}
