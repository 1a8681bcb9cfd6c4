package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Looks for a simpler plan that breaks the same check: fewer faults and steps, smaller values, milder faults. */
final class Shrinker {
  /** Counted in runs and not in time, so that a failure shrinks alike on every machine. */
  private static final int MOST_TRIES = 150;
  private static final int OTHER_SCHEDULES = 2;

  private final Scenario scenario;
  private final boolean needsEveryStep;
  private final Function<Plan, Optional<List<Fault>>> failing;
  private final Set<Plan> tried = new HashSet<>();
  private Plan best;

  /** {@code failing} runs a plan and, if it breaks the check, gives the faults that fired. */
  Shrinker(Scenario scenario, Outcome.Broken broken, Plan plan, Function<Plan, Optional<List<Fault>>> failing) {
    this.scenario = scenario;
    // Without a step that it counts on, a check of the scenario's or of the end could fail for no reason of interest.
    this.needsEveryStep = broken.atTheEnd() || Stream.of(BuiltinCheck.values())
        .noneMatch(builtin -> builtin != BuiltinCheck.PERMISSIONS && builtin.label().equals(broken.check()));
    this.failing = failing;
    this.best = plan;
  }

  Plan shrink(List<Fault> fired) {
    adopt(Stream.of(best.withFaults(List.of()), only(best, fired)));
    for (Plan before = null; !best.equals(before);) {
      before = best;
      eachBackwards(plan -> plan.faults().size(), i -> Stream.of(best.without(best.faults().get(i))));
      eachBackwards(plan -> plan.plannedSteps().size(),
          i -> mayDrop(i) ? Stream.of(best.withoutStep(i)) : Stream.empty());
      eachBackwards(plan -> plan.plannedSteps().size(), this::smallerValues);
      eachBackwards(plan -> plan.faults().size(), this::withoutButRealigned);
    }
    eachBackwards(plan -> plan.faults().size(), this::milder);
    eachBackwards(plan -> plan.plannedSteps().size(), this::plainerGap);
    return best;
  }

  private void eachBackwards(ToIntFunction<Plan> size, IntFunction<Stream<Plan>> candidates) {
    for (int i = size.applyAsInt(best) - 1; i >= 0; i--) {
      if (i < size.applyAsInt(best)) {
        adopt(candidates.apply(i));
      }
    }
  }

  /** Takes the first candidate that still fails. */
  private void adopt(Stream<Plan> candidates) {
    for (Plan candidate : candidates.toList()) {
      if (candidate.equals(best)) {
        return;
      }
      Optional<List<Fault>> fired =
          tried.size() < MOST_TRIES && tried.add(candidate) ? failing.apply(candidate) : Optional.empty();
      if (fired.isPresent()) {
        best = candidate;
        adopt(Stream.of(only(candidate, fired.get())));
        return;
      }
    }
  }

  private static Plan only(Plan plan, List<Fault> fired) {
    return plan.withFaults(plan.faults().stream().filter(fired::contains).toList());
  }

  private boolean mayDrop(int index) {
    int step = best.plannedSteps().get(index).step();
    return !needsEveryStep || (scenario.steps().get(step) instanceof Step.Generate generate && generate.count()
        .filter(count -> best.plannedSteps().stream().filter(plannedStep -> plannedStep.step() == step).count() > count
            .from())
        .isPresent());
  }

  /** The first draw says which step it is, and stays. */
  private Stream<Plan> smallerValues(int index) {
    PlannedStep plannedStep = best.plannedSteps().get(index);
    return IntStream.range(1, Math.max(1, plannedStep.draws().size())).boxed().flatMap(position -> {
      int value = plannedStep.draws().get(position);
      return IntStream.of(0, value / 2, value - 1).filter(smaller -> smaller >= 0 && smaller < value)
          .mapToObj(smaller -> {
            List<Integer> draws = new ArrayList<>(plannedStep.draws());
            draws.set(position, smaller);
            return best.withStep(index, new PlannedStep(plannedStep.step(), draws, plannedStep.gap()));
          });
    });
  }

  /** A fault may matter only because it shifts the count of another's trigger, or the luck of the schedule. */
  private Stream<Plan> withoutButRealigned(int index) {
    Plan fewer = best.without(best.faults().get(index));
    Stream<Plan> shifted = fewer.faults().stream().filter(fault -> fault.trigger().ordinal() > 1).map(fault -> fewer
        .replacing(fault,
            fault.at(new Fault.Trigger(fault.trigger().afterSteps(), fault.trigger().ordinal() - 1, Duration.ZERO))));
    Stream<Plan> rescheduled = IntStream.range(0, OTHER_SCHEDULES)
        .mapToObj(n -> new Plan(Planner.seedOfRun(fewer.seed(), n), fewer.plannedSteps(), fewer.faults()));
    return fewer.faults().isEmpty() ? Stream.empty() : Stream.concat(shifted, rescheduled);
  }

  /** A step that need not race with a request comes after a plain pause. */
  private Stream<Plan> plainerGap(int index) {
    PlannedStep plannedStep = best.plannedSteps().get(index);
    return plannedStep.gap().beforeRequest() == 0
        ? Stream.empty()
        : Stream.of(best.withStep(index,
            new PlannedStep(plannedStep.step(), plannedStep.draws(), new Gap(Duration.ofSeconds(1), 0))));
  }

  private Stream<Plan> milder(int index) {
    Fault fault = best.faults().get(index);
    return FaultDefinitions.of(fault.kind()).milder(fault).stream().map(milder -> best.replacing(fault, milder));
  }
}
