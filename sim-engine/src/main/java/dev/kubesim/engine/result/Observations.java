package dev.kubesim.engine.result;

import dev.kubesim.engine.scenario.FaultKind;
import java.io.Serializable;
import java.util.Collections;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What one or more runs exercised.
 *
 * @param reconciles those that could be seen: of the Java Operator SDK and of built-in controllers
 * @param writes by the controllers under test, that changed something other than a Lease, or that their webhooks
 *     reviewed
 * @param judged the checks that had something to judge
 * @param advice habits of the controllers that are worth a look, and break no check
 * @param warnings what happened in some run that makes its verdict worth less
 * @param misses what had to happen in at least one run, by a name of its own
 * @param explored what an exploration varied and found
 */
public record Observations(long reconciles, long writes, SortedSet<FaultKind> fired, SortedSet<String> judged,
    SortedSet<String> advice, SortedSet<String> warnings, SortedMap<String, Miss> misses,
    Health health, Explored explored) implements Serializable {

  public static final Observations NONE = new Observations(0, 0, new TreeSet<>(), new TreeSet<>(), new TreeSet<>(),
      new TreeSet<>(), new TreeMap<>(), Health.NONE, Explored.NONE);

  /** Bounds a long search's memory, where each run words its remarks differently. */
  private static final int MOST_REMARKS = 100;
  /** Sorts after every remark, which begins with a name or a word. */
  private static final String MORE = "\u2026and more of these, which were not kept";

  public Observations plus(Observations other) {
    SortedMap<String, Miss> allMisses = new TreeMap<>(misses);
    other.misses.forEach((name, miss) -> allMisses.merge(name, miss, Miss::and));
    return new Observations(reconciles + other.reconciles, writes + other.writes, union(fired, other.fired),
        union(judged, other.judged), bounded(union(advice, other.advice)), bounded(union(warnings, other.warnings)),
        allMisses, health.plus(other.health), explored.plus(other.explored));
  }

  public Observations with(Explored other) {
    return new Observations(reconciles, writes, fired, judged, advice, warnings, misses, health, other);
  }

  public Observations warning(String more) {
    return new Observations(reconciles, writes, fired, judged, advice, union(warnings, Set.of(more)), misses, health,
        explored);
  }

  public boolean controllersActed() {
    return reconciles > 0 || writes > 0;
  }

  private static SortedSet<String> bounded(SortedSet<String> remarks) {
    return remarks.size() <= MOST_REMARKS
        ? remarks
        : union(Set.copyOf(remarks.stream().limit(MOST_REMARKS).toList()), Set.of(MORE));
  }

  private static <T> SortedSet<T> union(Set<T> one, Set<T> other) {
    SortedSet<T> all = new TreeSet<>(one);
    all.addAll(other);
    return Collections.unmodifiableSortedSet(all);
  }
}
