package dev.kubesim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EstimatesTest {
  @Test
  void theRunsOfASearchThatGaveUpCountToo() {
    Searches searches = new Searches(List.of(new Searches.Outcome(100, true), new Searches.Outcome(2000, false)));

    assertThat(searches.runsForEachFind().format()).isEqualTo("2,100 (100 or more)");
  }

  @Test
  void aBootstrapIsAboutTwoStandardErrorsWide() {
    Estimate runs =
        new Searches(IntStream.rangeClosed(1, 20).mapToObj(n -> new Searches.Outcome(10 * n, true)).toList())
            .runsForEachFind();

    assertThat(runs.value()).isEqualTo(105);
    assertThat(runs.low()).isBetween(76.0, 84.0);
    assertThat(runs.high()).isBetween(126.0, 134.0);
  }

  @Test
  void chanceHasWilsonsInterval() {
    // For 10 of 100 that is 5.5% to 17.4%.
    assertThat(new Chance(100, 10).runsForEachFind().format()).isEqualTo("10 (5.7 to 18)");
  }

  @Test
  void aBugThatChanceNeverMetGivesOnlyLowerBounds() {
    Estimate chance = new Chance(3000, 0).runsForEachFind();

    assertThat(chance.format()).isEqualTo("over 782");
    assertThat(chance.over(new Estimate(40, 30, 50)).format()).isEqualTo("over 16");
  }
}
