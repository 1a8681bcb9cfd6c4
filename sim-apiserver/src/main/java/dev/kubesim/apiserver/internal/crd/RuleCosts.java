package dev.kubesim.apiserver.internal.crd;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Refuses a schema whose CEL rules could cost too much, one by one or all together. */
final class RuleCosts {
  private static final double MOST_FOR_A_RULE = 1e7;
  private static final double MOST_FOR_A_SCHEMA = 1e8;
  private static final int MOST_BLAMED = 4;

  private final CelCost.Doubt doubt;
  private final List<Charge> charges = new ArrayList<>();
  private final List<String> orderedRules = new ArrayList<>();

  private record Charge(ValidatedField expression, double cost) {}

  private RuleCosts(ValidatedField schema, CelCost.Doubt doubt) {
    this.doubt = doubt;
    walk(schema, new Structure(schema.object(), true), OptionalDouble.of(1));
  }

  /** Says where a real server may treat the rules of a valid schema otherwise than we do. */
  static List<String> doubts(JsonObject schema) {
    RuleCosts worst = new RuleCosts(ValidatedField.root(schema, null), CelCost.Doubt.FEAR_THE_WORST);
    List<String> doubts = new ArrayList<>();
    for (Charge charge : worst.charges) {
      if (charge.cost() > MOST_FOR_A_RULE) {
        doubts.add("kubesim cannot work out the cost of " + charge.expression().value()
            + ", and a real server may refuse it as too high");
      }
    }
    for (String rule : worst.orderedRules) {
      doubts.add(rule + " treats a set or a keyed list as an ordered one here, and not on a real server");
    }
    return doubts;
  }

  /** The rules must have compiled. */
  static void check(ValidatedField schema) {
    RuleCosts costs = new RuleCosts(schema, CelCost.Doubt.HOPE_FOR_THE_BEST);
    double total = costs.charges.stream().mapToDouble(Charge::cost).sum();
    if (total > MOST_FOR_A_SCHEMA) {
      costs.charges.stream().filter(charge -> charge.cost() >= MOST_FOR_A_SCHEMA / 100)
          .sorted(Comparator.comparingDouble(Charge::cost).reversed()).limit(MOST_BLAMED)
          .forEach(charge -> charge.expression()
              .forbidden("contributed to estimated rule cost total exceeding cost limit for entire OpenAPIv3 schema"));
      schema.forbidden(excess("x-kubernetes-validations estimated rule cost total for entire OpenAPIv3 schema",
          total / MOST_FOR_A_SCHEMA));
    }
  }

  /** {@code times} is how often the node can occur in one object, if every list and map above it has a limit. */
  private void walk(ValidatedField field, Structure node, OptionalDouble times) {
    if (!node.hasRules()) {
      return;
    }
    for (ValidatedField rule : field.at(Structure.RULES).items()) {
      CelTypes types = new CelTypes(node, rule.at("optionalOldSelf").isTrue());
      charge(rule.at("rule"), "rule", types, node, times.orElse((double) Sizes.mostInRequest(node)));
      charge(rule.at("messageExpression"), "messageExpression", types, node, 1);
    }
    node.properties().forEach((name, property) -> walk(field.at("properties").key(name), property, times));
    Structure element = node.element();
    if (element != null) {
      boolean list = node.type().equals("array");
      boolean limited = times.isPresent() && field.has(list ? "maxItems" : "maxProperties");
      walk(field.at(list ? "items" : "additionalProperties"), element,
          limited ? OptionalDouble.of(times.getAsDouble() * Sizes.most(node)) : OptionalDouble.empty());
    }
  }

  private void charge(ValidatedField expression, String noun, CelTypes types, Structure node, double times) {
    if (!expression.text().isBlank()) {
      CelAbstractSyntaxTree tree = types.compile(expression.text());
      double cost = times * CelCost.of(tree, node, doubt);
      if (CelCost.dependsOnOrder(tree, node)) {
        orderedRules.add(String.valueOf(expression.value()));
      }
      charges.add(new Charge(expression, cost));
      if (cost > MOST_FOR_A_RULE) {
        expression.forbidden(excess("estimated " + noun + " cost", cost / MOST_FOR_A_RULE));
      }
    }
  }

  private static String excess(String what, double factor) {
    return what + " exceeds budget by factor of "
        + (factor > 100 ? "more than 100" : String.format(Locale.ROOT, factor < 1.5 ? "%f" : "%.1f", factor))
        + "x (try simplifying the rule, or adding maxItems, maxProperties, and maxLength where arrays, maps, and "
        + "strings are declared)";
  }
}
