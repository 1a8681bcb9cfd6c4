package dev.kubesim.engine.internal.compare;

import dev.kubesim.engine.internal.world.Notes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The looks of a run that showed something. A slow operator may yet put that right, so the run is made again, and those
 * steps then wait for as long as the scenario allows.
 *
 * @param looks counted from 0
 * @param comparisons for those of them that compare with a fresh install
 */
public record Suspects(Set<Integer> looks, Map<Integer, FreshComparison> comparisons) {
  public static final Suspects NONE = new Suspects(Set.of(), Map.of());

  /** Makes whatever fresh installs are needed. What may be meant goes to {@code notes} as advice. */
  public static Suspects among(List<Look> looks, Install.Runner runner, Notes notes) {
    Set<Integer> suspects = new HashSet<>();
    Map<Integer, FreshComparison> comparisons = new HashMap<>();
    for (int i = 0; i < looks.size(); i++) {
      List<Discrepancy> found = List.of();
      if (looks.get(i) instanceof Look.Judged judged) {
        found = judged.found();
      } else if (looks.get(i) instanceof Look.Asked(FreshQuestion question, ClusterState actual)) {
        FreshComparison comparison = question.prepare(actual, runner).orElse(null);
        if (comparison == null) {
          notes.warn("a state was not compared, because a fresh install of the same spec did not come to rest");
          continue;
        }
        comparisons.put(i, comparison);
        notes.judged(comparison.rule().label());
        found = comparison.judge(actual);
      }
      if (Discrepancy.firstCertain(found).isPresent()) {
        suspects.add(i);
      } else {
        found.forEach(it -> notes.advise(it.advice()));
      }
    }
    return new Suspects(suspects, comparisons);
  }
}
