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
 * @param writes by the controllers under test, that changed something other than a Lease
 * @param judged the checks that had something to judge
 * @param advice things worth a look that break no check
 * @param attempts for each step that was picked at random, its first refusal; or empty if it was ever accepted
 */
public record Coverage(long reconciles, long writes, SortedSet<FaultKind> fired, SortedSet<String> judged,
    SortedSet<String> advice, SortedMap<String, String> attempts, Health health) implements Serializable {
  public static final Coverage NONE =
      new Coverage(0, 0, new TreeSet<>(), new TreeSet<>(), new TreeSet<>(), new TreeMap<>(), Health.NONE);

  private static final int MOST_ADVICE = 10;

  public Coverage plus(Coverage other) {
    SortedSet<String> allAdvice = new TreeSet<>(union(advice, other.advice).stream().limit(MOST_ADVICE).toList());
    SortedMap<String, String> allAttempts = new TreeMap<>(attempts);
    other.attempts.forEach(
        (step, refusal) -> allAttempts.merge(step, refusal, (first, later) -> later.isEmpty() ? later : first));
    return new Coverage(reconciles + other.reconciles, writes + other.writes, union(fired, other.fired),
        union(judged, other.judged), allAdvice, allAttempts, health.plus(other.health));
  }

  public boolean controllersActed() {
    return reconciles > 0 || writes > 0;
  }

  private static <T> SortedSet<T> union(Set<T> one, Set<T> other) {
    SortedSet<T> all = new TreeSet<>(one);
    all.addAll(other);
    return Collections.unmodifiableSortedSet(all);
  }
}
