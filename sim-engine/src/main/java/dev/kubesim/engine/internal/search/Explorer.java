package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.internal.fault.FaultPlanner;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Picks the plans of one block of a search. The first has no faults. From then on some are drawn afresh, and the
 * others are aimed: bred from an earlier run of this block. No block learns from another, so any worker or machine
 * can take any of them.
 */
public final class Explorer {
  public static final int RUNS_PER_BLOCK = 50;

  /** Until then every other run is random, and afterwards every third. It takes a few to tell what is rare. */
  private static final int LEARNING_RUNS = 8;
  /** After this many plans in a row that are not worth a run, the next is run anyway. */
  private static final int MOST_SKIPPED = 8;
  private static final Duration STEP_GAP = Duration.ofSeconds(2);

  /**
   * The plan of one run.
   *
   * @param firstNew the first injection point at which it can differ from its parent; 0 if it has none
   */
  public record Pick(Plan plan, int firstNew) {
    public boolean isAimed() {
      return firstNew > 0;
    }
  }

  private final Scenario scenario;
  private final long searchSeed;
  private final boolean guided;
  private final Aims aims;
  private final Reach reach;
  private final Set<Plan> picked = new HashSet<>();

  /** Unless {@code guided}, every plan is drawn afresh. */
  public Explorer(Scenario scenario, long searchSeed, boolean guided) {
    this.scenario = scenario;
    this.searchSeed = searchSeed;
    this.guided = guided;
    this.aims = new Aims(scenario.faults().kinds());
    this.reach = new Reach(scenario.faults().kinds());
  }

  /** A plan with no faults, whose steps are far enough apart for most reconciles to finish. */
  private static Plan baseline(Scenario scenario, long seed) {
    List<PlannedStep> steps = new ArrayList<>();
    for (PlannedStep step : Planner.plannedSteps(scenario, seed)) {
      steps.add(
          step.gap().longest().isZero() ? step : new PlannedStep(step.step(), step.draws(), new Gap(STEP_GAP, 0)));
    }
    return new Plan(seed, steps, List.of());
  }

  /** {@code run} is counted from 0, over the whole search. */
  public Pick pick(long run) {
    long seed = Planner.seedOfRun(searchSeed, run);
    if (!guided) {
      return new Pick(FaultPlanner.plan(scenario, seed), 0);
    }
    long place = run % RUNS_PER_BLOCK;
    boolean mayAim = place % (place < LEARNING_RUNS ? 2 : 3) != 0;
    Pick pick = place == 0 ? new Pick(baseline(scenario, seed), 0) : mayAim ? aimed(seed) : drawn(seed);
    picked.add(pick.plan());
    return pick;
  }

  /** A plan that has been run would only go the same way again. */
  private Pick aimed(long seed) {
    Choices choices = Choices.of(seed).stream("breeding");
    for (int skipped = 0; skipped < MOST_SKIPPED; skipped++) {
      Pick bred = aims.breed(choices).orElse(null);
      if (bred == null) {
        break;
      }
      if (!picked.contains(bred.plan())) {
        return bred;
      }
    }
    return drawn(seed);
  }

  /** A plan that is skipped gives way to that of another seed, so a random run's seed still gives its plan. */
  private Pick drawn(long seed) {
    Plan plan = FaultPlanner.plan(scenario, seed);
    boolean hasFaults = !scenario.faults().kinds().isEmpty();
    for (int skipped = 0; hasFaults && skipped < MOST_SKIPPED && !reach.couldFire(plan); skipped++) {
      plan = FaultPlanner.plan(scenario, Planner.seedOfRun(seed, skipped));
    }
    return new Pick(plan, 0);
  }

  /** Takes in a run that held. The children of one that failed would mostly fail in the same way. */
  public void learn(Pick pick, Course course) {
    if (guided) {
      aims.learn(pick.plan(), course, pick.firstNew());
      reach.learn(pick.plan(), course.points());
    }
  }
}
