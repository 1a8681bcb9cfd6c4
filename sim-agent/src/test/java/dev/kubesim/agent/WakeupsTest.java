package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Joins;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.runtime.Wakeup;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class WakeupsTest {
  @Test
  void aThreadTakesOnWhatWokeItButNotWhatOnlyFreedAMonitor() {
    Map<String, Wakeup> seen = new LinkedHashMap<>();
    Semaphore handedOn = new Semaphore(0);
    Object monitor = new Object();
    try (Harness harness = new Harness(1)) {
      SimProcess process = harness.launch("a", Joins.class);
      harness.loop.setWakeup(new Wakeup(1, false));
      process.post(() -> {
        handedOn.acquireUninterruptibly();
        seen.put("woken", harness.loop.wakeup());
        harness.loop.setWakeup(new Wakeup(3, false));
        synchronized (monitor) {
          seen.put("entered", harness.loop.wakeup());
        }
      });
      harness.runFor(Duration.ofMillis(1));
      harness.loop.setWakeup(new Wakeup(2, false));
      process.post(() -> {
        synchronized (monitor) {
          handedOn.release();
          LockSupport.parkNanos(1000);
          seen.put("slept", harness.loop.wakeup());
        }
      });
      harness.runFor(Duration.ofMillis(1));
    }

    assertThat(seen).containsExactly(Map.entry("woken", new Wakeup(2, false)), Map.entry("slept", new Wakeup(2, true)),
        Map.entry("entered", new Wakeup(3, false)));
  }
}
