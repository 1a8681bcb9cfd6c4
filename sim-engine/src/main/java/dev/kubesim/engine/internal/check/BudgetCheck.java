package dev.kubesim.engine.internal.check;

import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Health;
import dev.kubesim.engine.scenario.Budget;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** No figure of a run that has settled is over its budget. */
public final class BudgetCheck implements Checker {
  private final WorldView world;
  private final Notes notes;
  private final Meter meter;

  public BudgetCheck(WorldView world, Notes notes, Meter meter) {
    this.world = world;
    this.notes = notes;
    this.meter = meter;
  }

  @Override
  public Scope scope() {
    return Scope.of();
  }

  @Override
  public Judgement atEnd() {
    return Judgement.first(world.scenario().budgets(), this::judge);
  }

  private Judgement judge(Budget budget) {
    String[] parts = budget.resource().split("/", 2);
    Optional<ResourceType> type = budget.countsAll() ? Optional.empty() : world.server().findType(parts[0]);
    if (type.isEmpty() && !budget.countsAll() && !budget.resource().equals(Budget.ANY)) {
      return new Judgement.CannotJudge(new Outcome.Refused(budget.origin(),
          "this budget is about \"" + parts[0] + "\", but the cluster has no such kind"));
    }
    Health health = meter.health();
    Health.Amount amount = budget.countsAll()
        ? health.figures().get(budget.figure())
        : requests(health, budget, type, parts.length == 1 ? "" : "/" + parts[1]);
    if (amount == null) {
      return Judgement.HOLDS;
    }
    notes.judged(budget.name());
    if (amount.most() <= budget.most()) {
      return Judgement.HOLDS;
    }
    String what =
        budget.countsAll() ? budget.figure().words() : "requests to " + budget.verb() + " " + budget.resource();
    return new Judgement.Violated(
        new Outcome.Broken(budget.name(), what + " of at most " + shown(budget, budget.most()) + " in a run",
            shown(budget, amount.most()), "", true, Witness.NONE, Optional.empty())
            .because("the controller does more work, or takes longer, than the scenario allows.",
                "look at the health figures in the HTML report; faults add to them, so allow for that."));
  }

  private static String shown(Budget budget, long value) {
    return budget.figure().isTime() ? Phrases.seconds(value) : Long.toString(value);
  }

  /** Those about {@code type}; or, with none, about any but Leases and Events. */
  private static Health.Amount requests(Health health, Budget budget, Optional<ResourceType> type, String subresource) {
    long sum = 0;
    for (Map.Entry<Health.Access, Health.Amount> entry : health.requests().entrySet()) {
      Health.Access access = entry.getKey();
      boolean isAbout = type.isPresent()
          ? type.get().group().equals(access.group()) && access.resource().equals(type.get().plural() + subresource)
          : !Kinds.isBackground(access.group(), access.resource());
      if (isAbout && List.of(Budget.ANY, access.verb()).contains(budget.verb())) {
        sum += entry.getValue().most();
      }
    }
    return Health.Amount.of(sum);
  }
}
