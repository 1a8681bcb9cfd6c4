package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Health;
import dev.kubesim.engine.scenario.Budget;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** No figure of a run that has settled is over its budget. */
public final class Budgets {
  private Budgets() {}

  public static void judge(World world, Meter meter) {
    for (Budget budget : world.scenario().budgets()) {
      spent(world, meter.health(), budget).ifPresent(spent -> {
        world.notes().judged(budget.name());
        if (spent > budget.most()) {
          String what =
              budget.countsAll() ? budget.figure().words() : "requests to " + budget.verb() + " " + budget.resource();
          world.ending().conclude(
              new Outcome.Broken(budget.name(), what + " of at most " + shown(budget, budget.most()) + " in a run",
                  shown(budget, spent), "", true, Optional.empty(), Optional.of(new Failure.Hint(
                      "the controller does more work, or takes longer, than the scenario allows.",
                      "look at the health figures in the HTML report; faults add to them, so allow for that."))));
        }
      });
    }
  }

  private static String shown(Budget budget, long value) {
    return budget.figure().isTime() ? Phrases.seconds(value) : Long.toString(value);
  }

  private static Optional<Long> spent(World world, Health health, Budget budget) {
    if (budget.countsAll()) {
      return Optional.ofNullable(health.figures().get(budget.figure())).map(Health.Amount::most);
    }
    String[] parts = budget.resource().split("/", 2);
    Optional<ResourceType> type = world.server().findType(parts[0]);
    if (type.isEmpty() && !budget.resource().equals(Budget.ANY)) {
      world.ending().conclude(new Outcome.Refused(budget.origin(),
          "this budget is about \"" + parts[0] + "\", but the cluster has no such kind"));
      return Optional.empty();
    }
    Predicate<Health.Access> counts = access -> List.of(Budget.ANY, access.verb()).contains(budget.verb()) && type
        .map(it -> it.group().equals(access.group())
            && access.resource().equals(it.plural() + (parts.length == 1 ? "" : "/" + parts[1])))
        .orElseGet(() -> !Kinds.isBackground(access.group(), access.resource()));
    return Optional.of(health.requests().entrySet().stream().filter(entry -> counts.test(entry.getKey()))
        .mapToLong(entry -> entry.getValue().most()).sum());
  }
}
