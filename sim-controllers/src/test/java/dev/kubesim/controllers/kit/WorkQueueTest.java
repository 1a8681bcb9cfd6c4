package dev.kubesim.controllers.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.controllers.ControllerObserver;
import dev.kubesim.runtime.EventLoop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class WorkQueueTest {
  private final EventLoop loop = new EventLoop();
  private final List<String> started = new ArrayList<>();
  private final Map<String, Consumer<Result>> running = new HashMap<>();
  private final WorkQueue<String> queue =
      new WorkQueue<>(loop, ControllerObserver.NONE, 2, Backoff.DEFAULT, (key, then) -> {
        started.add(key);
        running.put(key, then);
      });

  @Test
  void waitsForStartThenMergesRepeatsAndLimitsWorkers() {
    List.of("a", "b", "a", "c").forEach(this::add);
    assertThat(started).isEmpty();
    queue.start();
    loop.runFor(Duration.ZERO);
    assertThat(started).containsExactly("a", "b");
    finish("b", Result.DONE);
    assertThat(started).containsExactly("a", "b", "c");
  }

  @Test
  void aKeyAddedDuringItsWorkComesRoundOnceAfterwards() {
    queue.start();
    List.of("a", "a", "a").forEach(this::add);
    assertThat(started).containsExactly("a");
    finish("a", Result.DONE);
    finish("a", Result.DONE);
    assertThat(started).containsExactly("a", "a");
  }

  @Test
  void retriesBackOffUntilASuccess() {
    queue.start();
    add("a");
    assertThat(List.of(waitAfter(Result.FAILED), waitAfter(Result.REQUEUE), waitAfter(Result.FAILED),
        waitAfter(new Result.RequeueAfter(Duration.ofSeconds(7))), waitAfter(Result.FAILED)))
        .containsExactly(5L, 10L, 20L, 7000L, 5L);
  }

  @Test
  void backOffStopsGrowingAtItsLimit() {
    assertThat(Backoff.DEFAULT.after(5000)).isEqualTo(Duration.ofSeconds(1000));
  }

  @Test
  void aChangeOvertakesADelayAndLeavesNoTimerBehind() {
    queue.start();
    add("a");
    finish("a", new Result.RequeueAfter(Duration.ofMinutes(5)));
    add("a");
    finish("a", Result.DONE);
    assertThat(started).containsExactly("a", "a");
    assertThat(loop.nextDueNanos()).isEqualTo(EventLoop.NEVER);
  }

  @Test
  void aFloodOfRetriesIsSpreadOutAfterTheBurst() {
    List<Long> retriedAtMillis = new ArrayList<>();
    WorkQueue<Integer> flood = new WorkQueue<>(loop, ControllerObserver.NONE, 1, Backoff.DEFAULT, (key, then) -> {
      if (loop.elapsedNanos() > 0) {
        retriedAtMillis.add(loop.elapsedNanos() / 1_000_000);
      }
      then.accept(Result.doneIf(loop.elapsedNanos() > 0));
    });
    flood.start();
    for (int key = 0; key < 102; key++) {
      flood.add(key);
    }
    loop.runFor(Duration.ofSeconds(1));
    assertThat(retriedAtMillis).hasSize(102).endsWith(5L, 100L, 200L);
  }

  private void add(String key) {
    queue.add(key);
    loop.runFor(Duration.ZERO);
  }

  private void finish(String key, Result result) {
    running.remove(key).accept(result);
    loop.runFor(Duration.ZERO);
  }

  private long waitAfter(Result result) {
    finish("a", result);
    Duration wait = Duration.ofNanos(loop.nextDueNanos() - loop.elapsedNanos());
    loop.runFor(wait);
    return wait.toMillis();
  }
}
