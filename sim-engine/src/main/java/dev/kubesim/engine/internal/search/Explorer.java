package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.Planner;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Picks the plans of one block of a search. The first run of all has no faults. From then on every other run is aimed,
 * while aims last, and the rest are random: drawn afresh, or bred from a plan of this block that did something new.
 */
public final class Explorer {
  public static final int RUNS_PER_BLOCK = 50;

  private final Scenario scenario;
  private final long searchSeed;
  private final Supplier<List<Plan>> aims;
  private final Set<Integer> seen = new HashSet<>();
  private final List<Plan> promising = new ArrayList<>();

  public Explorer(Scenario scenario, long searchSeed, Supplier<List<Plan>> aims) {
    this.scenario = scenario;
    this.searchSeed = searchSeed;
    this.aims = aims;
  }

  public static Plan baseline(Scenario scenario, long searchSeed) {
    return Aims.baseline(scenario, Planner.seedOfRun(searchSeed, 0));
  }

  public boolean isAimed(long run) {
    return run % 2 == 1 && run / 2 < aims.get().size();
  }

  /** {@code run} is counted from 0, over the whole search. */
  public Plan plan(long run) {
    if (run == 0) {
      return baseline(scenario, searchSeed);
    }
    if (isAimed(run)) {
      return aims.get().get((int) (run / 2));
    }
    Plan fresh = FaultPlanner.plan(scenario, Planner.seedOfRun(searchSeed, run));
    Choices choices = Choices.of(fresh.seed()).stream("breeding");
    return promising.isEmpty() || choices.chance(0.6) ? fresh : bred(choices.oneOf(promising), fresh, choices);
  }

  /** Notes what a plan did, and gives the behaviours that are new to this block. */
  public List<Integer> learn(Plan plan, Set<Integer> behaviours) {
    List<Integer> added = behaviours.stream().sorted().filter(seen::add).toList();
    if (!added.isEmpty() && !plan.faults().isEmpty()) {
      promising.add(plan);
    }
    return added;
  }

  /** All faults of a kind come from one plan, which keeps their number within what a good operator survives. */
  private Plan bred(Plan parent, Plan fresh, Choices choices) {
    Set<FaultKind> taken = EnumSet.noneOf(FaultKind.class);
    scenario.faults().kinds().stream().filter(_ -> choices.chance(0.4)).forEach(taken::add);
    List<Fault> faults = Stream.concat(parent.faults().stream().filter(fault -> !taken.contains(fault.kind())),
        fresh.faults().stream().filter(
            fault -> taken.contains(fault.kind()) && fault.trigger().afterSteps() <= parent.plannedSteps().size()))
        .toList();
    return new Plan(fresh.seed(), choices.chance(0.5)
        ? parent.plannedSteps()
        : Planner.withoutFaults(scenario, parent.plannedSteps(), fresh.seed()).plannedSteps(), faults);
  }
}
