package dev.kubesim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SearchesTest {
  @Test
  void theRunsOfASearchThatGaveUpCountToo() {
    Searches searches = new Searches(List.of(new Searches.Outcome(100, true), new Searches.Outcome(2000, false)));

    assertThat(searches.runsForEachFind().format("%,.0f")).isEqualTo("2,100 (100 to unknown)");
  }

  @Test
  void anIntervalLiesAroundItsFigure() {
    Searches.Estimate gain = takingMultiplesOf(10).gainOver(takingMultiplesOf(50));

    assertThat(gain.value()).isEqualTo(5);
    assertThat(gain.low()).isBetween(3.0, 4.0);
    assertThat(gain.high()).isBetween(6.0, 8.0);
  }

  private static Searches takingMultiplesOf(int runs) {
    return new Searches(IntStream.rangeClosed(1, 20).mapToObj(n -> new Searches.Outcome(n * runs, true)).toList());
  }
}
