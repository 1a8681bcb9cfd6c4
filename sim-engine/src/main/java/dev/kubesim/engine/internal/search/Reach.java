package dev.kubesim.engine.internal.search;

import dev.kubesim.engine.internal.fault.FaultDefinition;
import dev.kubesim.engine.internal.fault.FaultDefinitions;
import dev.kubesim.engine.internal.fault.InjectionPoint;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.FaultKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How far the runs so far have counted towards the triggers of each kind of fault. */
final class Reach {
  private record Count(FaultKind kind, int afterSteps) {}

  private final List<FaultKind> kinds;
  /** The most that one run has had. A trigger goes on counting through later steps. */
  private final Map<Count, Integer> most = new HashMap<>();

  Reach(List<FaultKind> kinds) {
    this.kinds = kinds;
  }

  void learn(Plan plan, List<InjectionPoint> points) {
    for (FaultKind kind : kinds) {
      FaultDefinition definition = FaultDefinitions.of(kind);
      int count = 0;
      int index = points.size();
      for (int steps = plan.plannedSteps().size(); steps >= 0; steps--) {
        for (; index > 0 && points.get(index - 1).afterSteps() >= steps; index--) {
          count += definition.strikesAt(points.get(index - 1)) ? 1 : 0;
        }
        most.merge(new Count(kind, steps), count, Math::max);
      }
    }
  }

  /** False if no run so far would have come to the trigger of any of its faults. */
  boolean couldFire(Plan plan) {
    return plan.faults().stream().anyMatch(this::couldFire);
  }

  /** One that goes by time needs only that its kind could strike somewhere, as a failover needs a leader. */
  private boolean couldFire(Fault fault) {
    int ordinal = fault.trigger().ordinal();
    Integer counted = most.get(new Count(fault.kind(), ordinal == 0 ? 0 : fault.trigger().afterSteps()));
    return counted == null || counted >= Math.max(1, ordinal);
  }
}
