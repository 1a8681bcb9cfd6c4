package dev.kubesim.benchmarks;

import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Searches from different base seeds, each of which stopped at its first failure or gave up. */
record Searches(List<Outcome> outcomes) {
  private static final int RESAMPLES = 2000;

  record Outcome(int runs, boolean found) {}

  /** All runs over all finds, so that a search which gave up counts too. The interval is a percentile bootstrap. */
  Estimate runsForEachFind() {
    Random random = new Random(1);
    double[] figures = new double[RESAMPLES];
    Arrays.setAll(figures,
        _ -> mean(random.ints(outcomes.size(), 0, outcomes.size()).mapToObj(outcomes::get).toList()));
    Arrays.sort(figures);
    return new Estimate(mean(outcomes), figures[RESAMPLES / 40], figures[RESAMPLES - 1 - RESAMPLES / 40]);
  }

  long found() {
    return outcomes.stream().filter(Outcome::found).count();
  }

  private static double mean(List<Outcome> some) {
    return some.stream().mapToDouble(Outcome::runs).sum() / (double) some.stream().filter(Outcome::found).count();
  }
}
