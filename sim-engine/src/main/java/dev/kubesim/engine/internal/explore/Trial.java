package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;

/**
 * One run of an exploration.
 *
 * @param variations what its steps are made of; empty if it is a run of the user's own scenario
 * @param fields those of a spec that it edits
 */
record Trial(Scenario scenario, Plan plan, List<Variation> variations, List<String> fields) {
  static Trial own(Scenario scenario, Plan plan) {
    return new Trial(scenario, plan, List.of(), List.of());
  }

  boolean isOwn() {
    return variations.isEmpty();
  }

  Trial withPlan(Plan other) {
    return new Trial(scenario, other, variations, fields);
  }

  List<String> variationNames() {
    return variations.stream().flatMap(it -> it.kind().stream()).map(Variation.Kind::label).distinct().toList();
  }

  /** The index of a variation's first step. */
  int firstStepOf(int variation) {
    return variations.stream().limit(variation).mapToInt(it -> it.steps().size()).sum();
  }

  /** Faults that followed its steps go with it. */
  Trial without(int variation) {
    List<Variation> fewer = new ArrayList<>(variations);
    int first = firstStepOf(variation);
    Plan shorter = plan;
    for (int i = 0; i < variations.get(variation).steps().size(); i++) {
      shorter = shorter.withoutStep(first);
    }
    fewer.remove(variation);
    List<PlannedStep> planned = new ArrayList<>();
    shorter.plannedSteps().forEach(step -> planned.add(new PlannedStep(planned.size(), List.of(), step.gap())));
    return new Trial(scenario.withSteps(fewer.stream().flatMap(it -> it.steps().stream()).toList()),
        new Plan(plan.seed(), planned, shorter.faults()), fewer, fields);
  }
}
