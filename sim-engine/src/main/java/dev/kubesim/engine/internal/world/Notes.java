package dev.kubesim.engine.internal.world;

import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.util.Collection;
import java.util.Collections;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** What a run has to say besides its outcome: which checks had something to judge, advice, warnings and misses. */
public final class Notes {
  private final Collection<BuiltinCheck> ignored;
  private final SortedSet<String> judged = new TreeSet<>();
  private final SortedSet<String> advice = new TreeSet<>();
  private final SortedSet<String> warnings = new TreeSet<>();
  private final SortedMap<String, Miss> misses = new TreeMap<>();

  Notes(Collection<BuiltinCheck> ignored) {
    this.ignored = ignored;
  }

  /** Notes that a check had something to judge. */
  public void judged(String check) {
    judged.add(check);
  }

  /** A check that the scenario ignores has judged nothing. */
  public void judged(BuiltinCheck check) {
    if (!ignored.contains(check)) {
      judged(check.label());
    }
  }

  public SortedSet<String> judged() {
    return Collections.unmodifiableSortedSet(judged);
  }

  /** Tells the user of a habit that is worth a look, and breaks no check. Equal advice is printed once. */
  public void advise(String habit) {
    advice.add(habit);
  }

  /** Takes back advice that later events have shown to be wrong. */
  public void withdraw(String habit) {
    advice.remove(habit);
  }

  public SortedSet<String> advice() {
    return Collections.unmodifiableSortedSet(advice);
  }

  /** Tells the user of something that makes this run's verdict worth less. Equal warnings are printed once. */
  public void warn(String warning) {
    warnings.add(warning);
  }

  public SortedSet<String> warnings() {
    return Collections.unmodifiableSortedSet(warnings);
  }

  /** Notes whether something has happened that must in at least one run of a search. */
  public void note(String name, Miss miss) {
    misses.merge(name, miss, Miss::and);
  }

  public SortedMap<String, Miss> misses() {
    return Collections.unmodifiableSortedMap(misses);
  }
}
