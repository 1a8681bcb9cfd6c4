package dev.kubesim.engine.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * With its scenario and the code under test, a plan fixes a run completely.
 *
 * @param seed decides latencies, thread order, generated names and the controllers' random numbers
 * @param plannedSteps the steps to take
 */
public record Plan(long seed, List<PlannedStep> plannedSteps, List<Fault> faults) implements Serializable {
  public Plan {
    plannedSteps = List.copyOf(plannedSteps);
    faults = List.copyOf(faults);
  }

  public Plan withFaults(List<Fault> others) {
    return new Plan(seed, plannedSteps, others);
  }

  public Plan without(Fault fault) {
    List<Fault> fewer = new ArrayList<>(faults);
    fewer.remove(fault);
    return withFaults(fewer);
  }

  public Plan replacing(Fault fault, Fault other) {
    return withFaults(faults.stream().map(it -> it.equals(fault) ? other : it).toList());
  }

  public Plan withStep(int index, PlannedStep plannedStep) {
    List<PlannedStep> changed = new ArrayList<>(plannedSteps);
    changed.set(index, plannedStep);
    return new Plan(seed, changed, faults);
  }

  /** Faults that followed the move go with it, and later ones stay with their own. */
  public Plan withoutStep(int index) {
    List<PlannedStep> fewer = new ArrayList<>(plannedSteps);
    fewer.remove(index);
    return new Plan(seed, fewer,
        faults.stream().filter(fault -> fault.trigger().afterSteps() != index + 1).map(fault -> {
          Fault.Trigger trigger = fault.trigger();
          return trigger.afterSteps() <= index
              ? fault
              : fault.at(new Fault.Trigger(trigger.afterSteps() - 1, trigger.ordinal(), trigger.delay()));
        }).toList());
  }
}
