package dev.kubesim.engine.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * With its scenario and the code under test, a plan fixes a run completely.
 *
 * @param seed decides latencies, thread order, generated names and the controllers' random numbers
 * @param moves the steps to take
 */
public record Plan(long seed, List<Move> moves, List<Fault> faults) implements Serializable {
  public Plan {
    moves = List.copyOf(moves);
    faults = List.copyOf(faults);
  }

  public Plan withFaults(List<Fault> others) {
    return new Plan(seed, moves, others);
  }

  public Plan without(Fault fault) {
    List<Fault> fewer = new ArrayList<>(faults);
    fewer.remove(fault);
    return withFaults(fewer);
  }
}
