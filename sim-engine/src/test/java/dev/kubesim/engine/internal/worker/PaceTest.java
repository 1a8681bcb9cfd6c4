package dev.kubesim.engine.internal.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PaceTest {
  private final Pace pace = new Pace(1, 2, InstantSource.fixed(Instant.EPOCH));

  private void measure(int warmUpSeconds, int runMillis) {
    pace.warmedUp(Duration.ofSeconds(warmUpSeconds));
    for (int i = 0; i < 60; i++) {
      pace.ran(Duration.ofMillis(runMillis));
    }
  }

  @ParameterizedTest
  @CsvSource({"200, 5, 50, 1, false", "200, 50, 500, 1, false", "200, 5, 500, 2, false", "200, 5, 5000, 2, true",
      "2000, 5, 50, 2, false", "4000, 5, 50, 2, true"})
  void whatPaysDependsOnTheTimeLeftInWarmUps(int runs, int warmUp, int runMillis, int workers, boolean optimises) {
    pace.begin(runs, Instant.MAX);
    measure(warmUp, runMillis);

    assertThat(pace.workers()).isEqualTo(workers);
    assertThat(pace.optimises()).isEqualTo(optimises);
  }

  @Test
  void aShortBudgetIsAShortSearchHoweverManyRunsAreAsked() {
    pace.begin(Integer.MAX_VALUE, Instant.EPOCH.plusSeconds(10));
    measure(5, 50);

    assertThat(pace.workers()).isOne();
    assertThat(pace.optimises()).isFalse();
  }

  @Test
  void aMinuteIsWorthMoreWorkersButNotTheOptimisingJit() {
    pace.begin(Integer.MAX_VALUE, Instant.EPOCH.plusSeconds(60));
    measure(5, 50);

    assertThat(pace.workers()).isEqualTo(2);
    assertThat(pace.optimises()).isFalse();
  }

  @Test
  void searchesThatFollowCount() {
    pace.expect(100);
    pace.begin(200, Instant.MAX);

    assertThat(pace.optimises()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"16, 512, 1", "16, 4096, 3", "2, 65536, 2"})
  void workersFitInTheCoresAndTheMemory(int cores, long megabytes, int most) {
    assertThat(WorkerJvm.mostOn(cores, megabytes << 20)).isEqualTo(most);
  }
}
