package dev.kubesim.agent.internal;

import java.util.BitSet;
import java.util.List;
import java.util.SortedMap;

/**
 * What the processes {@link SimProcess#putUnderTest under test} have executed so far, of the classes that are neither
 * shared nor a framework's. Everything is keyed by name, so it is the same in any JVM.
 */
public interface CodeCoverage {
  /**
   * A fingerprint of each line and of each way out of a branch, in the order in which they were first reached. Those
   * of static initialisers are left out. The list grows as the machine runs.
   */
  List<Long> edges();

  /** The numbers of the lines, by source file, such as {@code com/example/Shop.java}. */
  SortedMap<String, BitSet> lines();
}
