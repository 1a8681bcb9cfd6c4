package dev.kubesim.agent.internal.coverage;

import dev.kubesim.agent.internal.boot.CoverageHooks;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers this JVM's probes. A number depends on the order in which classes loaded, so it never leaves the agent. */
public final class Probes {
  /** {@code line} is 0 for a way out of a branch. */
  record Probe(long fingerprint, String file, int line) {}

  private static final List<Probe> BY_NUMBER = new ArrayList<>();
  /** A class that each process loads anew gets the same numbers each time. */
  private static final Map<Long, Integer> NUMBERS = new HashMap<>();
  private static final BitSet REACHED_OUTSIDE = new BitSet();

  private Probes() {}

  public static int ofLine(String file, int line) {
    return number(new Probe(fingerprint(file, line), file, line));
  }

  /** {@code method} is qualified by its class and descriptor, and {@code exit} counts from 1 within it. */
  public static int ofBranch(String method, int exit) {
    return number(new Probe(fingerprint(method, exit), "", 0));
  }

  private static long fingerprint(String name, int position) {
    return Choices.scramble(((long) name.hashCode() << Integer.SIZE) + ((long) name.length() << 20) + position);
  }

  private static synchronized int number(Probe probe) {
    Integer known = NUMBERS.putIfAbsent(probe.fingerprint(), BY_NUMBER.size());
    if (known != null) {
      return known;
    }
    BY_NUMBER.add(probe);
    if (BY_NUMBER.size() > CoverageHooks.reached.length) {
      CoverageHooks.reached = Arrays.copyOf(CoverageHooks.reached, 2 * BY_NUMBER.size());
    }
    return BY_NUMBER.size() - 1;
  }

  /** The probe has been reached in work that is no process's own, such as filling a cache that all of them share. */
  public static synchronized void markOutside(int number) {
    REACHED_OUTSIDE.set(number);
  }

  /** Takes a source file, as {@link SourceLines#fileOf} gives it. */
  public static synchronized boolean hasRunOutsideAProcess(String file) {
    return REACHED_OUTSIDE.stream().anyMatch(number -> BY_NUMBER.get(number).file().equals(file));
  }

  static synchronized Probe get(int number) {
    return BY_NUMBER.get(number);
  }
}
