package dev.kubesim.engine.internal.process;

import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;

/**
 * What one run executed of the controllers' code, known libraries aside. It is the same in any worker.
 *
 * @param edges a fingerprint of each line and each way out of a branch, in the order in which they were first reached
 * @param edgeCounts for each event of the trace, how many edges had been reached by then
 * @param lines by source file, such as {@code com/example/Shop.java}
 */
public record Executed(List<Long> edges, List<Integer> edgeCounts, SortedMap<String, BitSet> lines) {
  public static final Executed NONE = new Executed(List.of(), List.of(), Collections.emptySortedMap());

  /** The edges that were first reached after one event and no later than another. 0 stands for the run's start. */
  public List<Long> edgesBetween(int afterEvent, int lastEvent) {
    return edges.subList(countAt(afterEvent), countAt(Math.max(afterEvent, lastEvent)));
  }

  private int countAt(int event) {
    if (event > edgeCounts.size()) {
      return edges.size();
    }
    return event <= 0 ? 0 : edgeCounts.get(event - 1);
  }
}
