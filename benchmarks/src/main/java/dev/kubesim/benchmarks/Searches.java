package dev.kubesim.benchmarks;

import dev.kubesim.engine.result.ScenarioResult;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Searches of one scenario from different base seeds, each of which stopped at its first failure or gave up. */
record Searches(List<Outcome> outcomes) {
  private static final int RESAMPLES = 2000;

  record Outcome(int runs, boolean found) {}

  /** A figure, with its 95% interval by the percentile bootstrap. */
  record Estimate(double value, double low, double high) {
    String format(String number) {
      return shown(value, number) + " (" + shown(low, number) + " to " + shown(high, number) + ")";
    }

    private static String shown(double figure, String number) {
      return Double.isFinite(figure) ? String.format(Locale.ROOT, number, figure) : "unknown";
    }
  }

  static Searches of(List<ScenarioResult> results) {
    return new Searches(
        results.stream().map(result -> new Outcome(result.runs(), !result.failures().isEmpty())).toList());
  }

  /** All runs over all finds, so that a search which gave up counts too. */
  Estimate runsForEachFind() {
    return estimate(mean(outcomes), random -> mean(resample(random)));
  }

  /** How many times as many runs the others take. */
  Estimate gainOver(Searches others) {
    return estimate(mean(others.outcomes) / mean(outcomes),
        random -> mean(others.resample(random)) / mean(resample(random)));
  }

  long found() {
    return outcomes.stream().filter(Outcome::found).count();
  }

  private List<Outcome> resample(Random random) {
    return random.ints(outcomes.size(), 0, outcomes.size()).mapToObj(outcomes::get).toList();
  }

  private static double mean(List<Outcome> some) {
    return some.stream().mapToDouble(Outcome::runs).sum() / (double) some.stream().filter(Outcome::found).count();
  }

  private static Estimate estimate(double value, ToDoubleFunction<Random> again) {
    Random random = new Random(1);
    double[] figures = new double[RESAMPLES];
    Arrays.setAll(figures, _ -> again.applyAsDouble(random));
    Arrays.sort(figures);
    return new Estimate(value, figures[RESAMPLES / 40], figures[RESAMPLES - 1 - RESAMPLES / 40]);
  }
}
