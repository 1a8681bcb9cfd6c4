package dev.kubesim.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class EventLoopProperties {
  @Property(seed = "1", tries = 200)
  void runsByDueTimeThenByArrivalAndSkipsWhatWasCancelled(@ForAll List<@IntRange(max = 9) Integer> delays) {
    EventLoop loop = new EventLoop();
    List<Integer> ran = new ArrayList<>();
    for (int i = 0; i < delays.size(); i++) {
      int index = i;
      Cancellable timer = loop.schedule(Duration.ofSeconds(delays.get(i)), () -> {
        assertThat(loop.instant()).isEqualTo(EventLoop.DEFAULT_EPOCH.plusSeconds(delays.get(index)));
        ran.add(index);
      });
      if (i % 3 == 0) {
        timer.cancel();
      }
    }
    loop.runFor(Duration.ofSeconds(9));
    assertThat(ran).isEqualTo(IntStream.range(0, delays.size()).filter(i -> i % 3 != 0).boxed()
        .sorted(Comparator.comparing(delays::get)).toList());
  }

  @Example
  void aDelayBeyondTheClockNeverComesDue() {
    EventLoop loop = new EventLoop();
    loop.runFor(Duration.ofSeconds(1));
    loop.schedule(Duration.ofSeconds(Long.MAX_VALUE), () -> {});
    loop.scheduleNanos(Long.MAX_VALUE - 1, () -> {});
    assertThat(loop.nextDueNanos()).isEqualTo(EventLoop.NEVER);
  }
}
