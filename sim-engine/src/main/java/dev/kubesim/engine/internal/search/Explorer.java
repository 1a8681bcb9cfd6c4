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
import java.util.List;

/**
 * Picks the plans of one block of a search. The first has no faults. From then on some are drawn afresh, and the
 * others are aimed: bred from an earlier run of this block. No block learns from another, so any worker or machine
 * can take any of them.
 */
public final class Explorer {
  public static final int RUNS_PER_BLOCK = 50;

  /** Until then every other run is random, and afterwards every third. It takes a few to tell what is rare. */
  private static final int LEARNING_RUNS = 8;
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

  /** Unless {@code guided}, every plan is drawn afresh. */
  public Explorer(Scenario scenario, long searchSeed, boolean guided) {
    this.scenario = scenario;
    this.searchSeed = searchSeed;
    this.guided = guided;
    this.aims = new Aims(scenario.faults().kinds());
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
    long place = run % RUNS_PER_BLOCK;
    if (guided && place == 0) {
      return new Pick(baseline(scenario, seed), 0);
    }
    if (guided && place % (place < LEARNING_RUNS ? 2 : 3) != 0) {
      Pick bred = aims.breed(Choices.of(seed).stream("breeding")).orElse(null);
      if (bred != null) {
        return bred;
      }
    }
    return new Pick(FaultPlanner.plan(scenario, seed), 0);
  }

  /** Takes in a run that held. The children of one that failed would mostly fail in the same way. */
  public void learn(Pick pick, Course course) {
    if (guided) {
      aims.learn(pick.plan(), course, pick.firstNew());
    }
  }
}
