package dev.kubesim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.kubesim.jmh.Benchmarks;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.options.CommandLineOptions;

class BenchmarksTest {
  /** Far too short for the figure to mean anything; it shows that the benchmark runs and counts. */
  @Test
  void measuresReconcilesASecond() throws Exception {
    assertThat(Benchmarks.run(new CommandLineOptions("ScenarioBenchmark", "-p", "scenario=scenarios/comparison.yaml",
        "-wi", "0", "-i", "1", "-r", "1s")))
        .singleElement()
        .satisfies(result -> assertThat(result.getSecondaryResults().get("reconciles").getScore()).isPositive());
  }

  /** It throws unless every object is reconciled once, and nothing is written. */
  @Test
  void noOpReconcilesAreWhatTheySay() {
    NoOpReconciles benchmark = new NoOpReconciles();
    benchmark.write();

    assertThatCode(benchmark::reconcile).doesNotThrowAnyException();
  }
}
