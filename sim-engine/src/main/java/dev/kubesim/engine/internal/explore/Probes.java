package dev.kubesim.engine.internal.explore;

import dev.kubesim.engine.internal.compare.ClusterState;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.Optional;

/** The runs that an exploration makes only to learn what to try. Each gives the same answer in every worker. */
public interface Probes {
  /** How a scenario with no faults leaves the cluster; empty if it does not hold. */
  Optional<ClusterState> stateAfter(Scenario scenario);

  /** Where faults could strike a plan. */
  List<InjectionPoint> injectionPoints(Scenario scenario, Plan plan);
}
