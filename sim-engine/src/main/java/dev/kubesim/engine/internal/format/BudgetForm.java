package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.internal.syntax.GoDuration;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.scenario.Budget;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Reads and writes {@code spec.budgets}. */
final class BudgetForm {
  private BudgetForm() {}

  static List<Budget> read(Value budgets) {
    budgets.withOnly(Grammar.BUDGETS);
    return Stream.of(Figure.values()).flatMap(figure -> budgets.find(figure.label()).stream()
        .flatMap(value -> figure == Figure.REQUESTS && value instanceof Value.Mapping some
            ? some.fields().entrySet().stream().map(field -> requests(field.getKey(), field.getValue().value()))
            : Stream.of(new Budget(figure, Budget.ANY, Budget.ANY,
                figure.isTime() ? Durations.read(value).toNanos() : value.asCount(), value.origin()))))
        .toList();
  }

  private static Budget requests(String key, Value most) {
    String[] words = key.strip().split("\\s+", -1);
    if (words.length > 2) {
      throw most.error(Wording.quote(key) + " must be a verb and a resource, such as \"list pods\"");
    }
    if (!words[0].equals(Budget.ANY) && !Budget.VERBS.contains(words[0])) {
      throw most.error(Wording.unknown("verb", words[0], Budget.VERBS));
    }
    return new Budget(Figure.REQUESTS, words[0], words.length == 1 ? Budget.ANY : words[1], most.asCount(),
        most.origin());
  }

  static JsonObject write(List<Budget> budgets) {
    JsonObject all = JsonObject.EMPTY;
    for (Budget budget : budgets) {
      Json most =
          budget.figure().isTime()
              ? Json.of(GoDuration.format(Duration.ofNanos(budget.most())))
              : Json.of(budget.most());
      all = budget.figure() == Figure.REQUESTS
          ? all.withPath(most, budget.figure().label(), budget.verb() + " " + budget.resource())
          : all.with(budget.figure().label(), most);
    }
    return all;
  }
}
