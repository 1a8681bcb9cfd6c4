package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.status.ValidatedField;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs the CEL rules of a schema. Only a CRD that has rules ever loads this class, or CEL. */
final class RuleCheck {
  private static final List<String> BLOCKING = List.of("FieldValueNotSupported", "FieldValueRequired",
      "FieldValueTooLong", "FieldValueTooMany", "FieldValueTypeInvalid");

  private static final Pattern STEP = Pattern.compile("\\['([^']*)'\\]|[^.\\[]+");

  private final CelBudget budget = new CelBudget();

  private RuleCheck() {}

  static void check(ValidatedField object, Structure root) {
    if (object.causes().stream().anyMatch(cause -> BLOCKING.contains(cause.reason()))) {
      object.holding(Json.Null.INSTANCE)
          .invalid("some validation rules were not checked because the object was invalid; "
              + "correct the existing errors to complete validation");
    } else {
      new RuleCheck().walk(object, root);
    }
  }

  private void walk(ValidatedField field, @Nullable Structure node) {
    if (node == null || !node.hasRules() || !field.isPresent()) {
      return;
    }
    for (JsonObject rule : node.keywords().array(Structure.RULES).objects()) {
      if (!budget.isSpent()) {
        run(rule, field, node);
      }
    }
    node.correlatedItems(field).forEach(item -> walk(item, node.element()));
    for (String name : field.object().names()) {
      walk(node.properties().containsKey(name) ? field.at(name) : field.key(name), node.field(name));
    }
  }

  /** A rule about transitions needs an old value. Any other is not held against a value that has not changed. */
  private void run(JsonObject rule, ValidatedField field, Structure node) {
    CelRule compiled = CelRule.compile(rule.text("rule"));
    Json old = field.old() instanceof Json.Null ? null : field.old();
    boolean optional = rule.flag("optionalOldSelf");
    if (compiled.usesOldSelf() ? old == null && !optional : !field.isChanged()) {
      return;
    }
    Map<String, Object> variables = new HashMap<>();
    variables.put("self", CelValues.of(Objects.requireNonNull(field.value()), node));
    Optional<Object> before =
        Optional.ofNullable(old).map(value -> CelValues.of(node.inOrderOf(field.value(), value), node));
    variables.put("oldSelf", optional ? before : before.orElse(""));
    try {
      if (!Boolean.TRUE.equals(compiled.evaluate(variables, budget))) {
        complain(rule, field, node, message(rule, variables));
      }
    } catch (IllegalArgumentException e) {
      field.holding(node.type()).invalid(budget.isSpent()
          ? "validation failed due to running out of cost budget, no further validation rules will be run"
          : e.getMessage() + " evaluating rule: " + (rule.has("message") ? rule.text("message") : rule.text("rule")));
    }
  }

  private String message(JsonObject rule, Map<String, Object> variables) {
    String fixed = rule.has("message") ? rule.text("message").strip() : "failed rule: " + rule.text("rule").strip();
    try {
      return rule.has("messageExpression")
          && CelRule.compile(rule.text("messageExpression")).evaluate(variables, budget) instanceof String text
          && !text.isBlank() ? text.strip() : fixed;
    } catch (IllegalArgumentException failed) {
      return fixed;
    }
  }

  private static void complain(JsonObject rule, ValidatedField field, Structure node, String message) {
    ValidatedField place = field;
    for (String step : steps(rule.text("fieldPath"))) {
      place = place.at(step);
    }
    place = node.type().matches("object|array") ? place.holding(node.type()) : place;
    switch (rule.text("reason")) {
      case "FieldValueForbidden" -> place.forbidden(message);
      case "FieldValueRequired" -> place.required(message);
      case "FieldValueDuplicate" -> place.duplicate();
      default -> place.invalid(message);
    }
  }

  /** The names in a path such as {@code .a['b.c']}. */
  static List<String> steps(String fieldPath) {
    return STEP.matcher(fieldPath).results().map(step -> step.group(1) == null ? step.group() : step.group(1)).toList();
  }
}
