package dev.kubesim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openjdk.jmh.runner.options.CommandLineOptions;

class BenchmarksTest {
  /** Far too short for the figure to mean anything; it shows that the benchmark runs and counts. */
  @Test
  void measuresReconcilesASecond() throws Exception {
    assertThat(Benchmarks.run(new CommandLineOptions("Reconcile", "-wi", "1", "-w", "1s", "-i", "1", "-r", "1s")))
        .singleElement()
        .satisfies(result -> assertThat(result.getSecondaryResults().get("reconciles").getScore()).isPositive());
  }
}
