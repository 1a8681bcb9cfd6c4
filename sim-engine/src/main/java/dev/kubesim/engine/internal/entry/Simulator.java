package dev.kubesim.engine.internal.entry;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.internal.jvm.JvmHost;
import dev.kubesim.engine.internal.search.Investigation;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs one scenario, a seed at a time, on the calling thread. The JVM must have been started with the agent, and there
 * is no watchdog; {@link Search} takes care of both.
 */
public final class Simulator {
  private final Scenario scenario;
  private final Investigation investigation;

  /**
   * Loads the scenario's controllers.
   *
   * @param classpath if not empty, used in place of the class paths that the scenario gives
   * @throws BadScenarioException if a controller cannot be found
   */
  public Simulator(Scenario scenario, List<Path> classpath) {
    this.scenario = scenario;
    this.investigation = new Investigation(scenario, JvmHost.factory(scenario, classpath));
  }

  /**
   * Runs the plan that a seed gives. A failure is confirmed by a second run, and shrunk.
   *
   * @throws BadScenarioException if the cluster refuses a step even with no faults
   */
  public RunResult run(long seed) {
    return investigation.judge(Plans.draw(scenario, seed), true, Map.of()).result();
  }

  /** Runs exactly this plan. */
  public RunResult run(Plan plan) {
    return investigation.judge(plan, false, Map.of()).result();
  }
}
