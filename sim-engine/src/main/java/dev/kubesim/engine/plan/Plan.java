package dev.kubesim.engine.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * With its scenario and the code under test, a plan fixes a run completely.
 *
 * @param seed decides latencies, thread order, generated names and the controllers' random numbers
 * @param gaps what each step waits for, one for each step
 */
public record Plan(long seed, List<Gap> gaps, List<Fault> faults) implements Serializable {
  public Plan {
    gaps = List.copyOf(gaps);
    faults = List.copyOf(faults);
  }

  public Plan withFaults(List<Fault> others) {
    return new Plan(seed, gaps, others);
  }

  public Plan without(Fault fault) {
    List<Fault> fewer = new ArrayList<>(faults);
    fewer.remove(fault);
    return withFaults(fewer);
  }
}
