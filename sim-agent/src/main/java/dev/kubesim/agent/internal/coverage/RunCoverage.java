package dev.kubesim.agent.internal.coverage;

import dev.kubesim.agent.internal.CodeCoverage;
import dev.kubesim.agent.internal.boot.CoverageHooks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The probes that one run has reached. */
public final class RunCoverage implements CodeCoverage {
  private final List<Long> edges = new ArrayList<>();
  private final BitSet probes = new BitSet();

  /** Forgets the run before. */
  public RunCoverage() {
    Arrays.fill(CoverageHooks.reached, false);
  }

  /**
   * Whether a class is initialised, and when, can depend on what a shared library has cached. So what an initialiser
   * runs is no edge, and cannot steer a search.
   */
  public void reach(int probe, boolean inInitialiser) {
    probes.set(probe);
    if (!inInitialiser) {
      CoverageHooks.reached[probe] = true;
      edges.add(Probes.get(probe).fingerprint());
    }
  }

  @Override
  public List<Long> edges() {
    return Collections.unmodifiableList(edges);
  }

  @Override
  public SortedMap<String, BitSet> lines() {
    SortedMap<String, BitSet> lines = new TreeMap<>();
    for (int number = probes.nextSetBit(0); number >= 0; number = probes.nextSetBit(number + 1)) {
      Probes.Probe probe = Probes.get(number);
      if (probe.line() > 0) {
        lines.computeIfAbsent(probe.file(), _ -> new BitSet()).set(probe.line());
      }
    }
    return lines;
  }
}
