package dev.kubesim.benchmarks;

import java.util.List;

/** How many of some random runs failed. */
record Chance(int runs, int failed) {
  private static final double Z = 1.96;

  static Chance sum(List<Chance> all) {
    return new Chance(all.stream().mapToInt(Chance::runs).sum(), all.stream().mapToInt(Chance::failed).sum());
  }

  /** By Wilson's score interval, which also bounds a rate that has not been seen at all. */
  Estimate runsForEachFind() {
    double centre = failed + Z * Z / 2;
    double spread = Z * Math.sqrt((double) failed * (runs - failed) / runs + Z * Z / 4);
    double weight = runs + Z * Z;
    return new Estimate((double) runs / failed, weight / (centre + spread),
        failed == 0 ? Double.POSITIVE_INFINITY : weight / (centre - spread));
  }
}
