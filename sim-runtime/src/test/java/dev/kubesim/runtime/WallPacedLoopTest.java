package dev.kubesim.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WallPacedLoopTest {
  @Test
  void aTimerWaitsForTheWallClock() {
    try (WallPacedLoop loop = WallPacedLoop.start("test")) {
      CompletableFuture<Long> fired = new CompletableFuture<>();
      long before = System.nanoTime();
      loop.execute(() -> loop.scheduler().schedule(Duration.ofMillis(30), () -> fired.complete(System.nanoTime())));
      assertThat(Duration.ofNanos(fired.join() - before)).isGreaterThanOrEqualTo(Duration.ofMillis(30));
    }
  }

  @Test
  void closingRunsWhatWasHandedOverAndRefusesMore() {
    List<Integer> ran = new ArrayList<>();
    WallPacedLoop loop = WallPacedLoop.start("test");
    IntStream.range(0, 1000).forEach(i -> loop.execute(() -> ran.add(i)));
    loop.close();
    assertThat(ran).hasSize(1000).isSorted();
    assertThatThrownBy(() -> loop.call(() -> 1)).isInstanceOf(RejectedExecutionException.class);
  }

  @Test
  void aCallGivesItsResultOrItsFailure() {
    try (WallPacedLoop loop = WallPacedLoop.start("test")) {
      assertThatThrownBy(() -> loop.call(() -> Integer.parseInt("x"))).isInstanceOf(NumberFormatException.class);
      assertThat(loop.call(() -> loop.call(() -> Thread.currentThread().getName()))).isEqualTo("test");
    }
  }
}
