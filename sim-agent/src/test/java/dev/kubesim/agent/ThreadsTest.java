package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Threads;
import dev.kubesim.agent.internal.SimProcess;
import dev.kubesim.agent.internal.boot.Hooks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class ThreadsTest {
  @Test
  void everyClockTellsVirtualTime() {
    assertThat(Harness.run(Threads.class, "clocks")).containsExactly("2030-01-01T00:01:30Z",
        "Tue Jan 01 00:01:30 UTC 2030", "2030-01-01T00:01:30Z", "2030-01-01T00:01:30Z", "90000000000");
  }

  @Test
  void everyKindOfWaitEndsOnTime() {
    assertThat(Harness.run(Threads.class, "timers")).containsExactly("timer 10", "pool 20", "delayed 30", "timeout 40",
        "wait 50", "latch false 60", "queue null 70", "parallel 4950 80");
  }

  @Test
  void aThreadBehavesAsTheObjectThatWasStarted() {
    assertThat(Harness.run(Threads.class, "identity")).containsExactly("true Thread-0 daemon=false 0",
        "TIMED_WAITING true 5", "interrupted true 5", "TERMINATED false 5");
  }

  @Test
  void aMonitorThatARealThreadHoldsCostsNoVirtualTime() throws InterruptedException {
    List<Object> seen = contend((harness, shared) -> {
      shared.add(1L);
      shared.add(harness.loop.elapsedNanos());
    });

    assertThat(seen).containsExactly(1L, 0L);
  }

  @Test
  void waitingForARealThreadChangesNeitherTheHooksNorTheTimeSlice() throws InterruptedException {
    List<Object> seen = contend((_, shared) -> {
      Hooks.fuel = 500_000;
      Hooks.suspend();
      shared.add("waited");
      shared.add(Hooks.inside());
      shared.add(Hooks.fuel);
      Hooks.resume();
    });

    assertThat(seen).containsExactly("waited", false, 500_000);
  }

  /** Runs {@code body} in a process, with a list whose lock a real thread holds until the process waits for it. */
  private static List<Object> contend(BiConsumer<Harness, List<Object>> body) throws InterruptedException {
    List<Object> shared = Collections.synchronizedList(new ArrayList<>());
    CompletableFuture<Thread> contender = new CompletableFuture<>();
    CountDownLatch held = new CountDownLatch(1);
    Thread.ofPlatform().daemon().start(() -> {
      synchronized (shared) {
        held.countDown();
        while (contender.join().getState() != Thread.State.BLOCKED) {
          Thread.onSpinWait();
        }
      }
    });
    held.await();
    try (Harness harness = new Harness(1)) {
      harness.launch("one", Threads.class, "joinItself").post(() -> {
        contender.complete(Thread.currentThread());
        body.accept(harness, shared);
      });
      harness.runFor(Duration.ofMinutes(1));
    }
    return shared;
  }

  @Test
  void anObjectHasTheSameHashWhetherOrNotItsMonitorIsInflated() {
    assertThat(Harness.run(Threads.class, "hashAfterWait")).hasSize(1)
        .isEqualTo(Harness.run(Threads.class, "hashWithoutWait"));
  }

  @Test
  void aBusyWaitLetsTimePass() {
    assertThat(Harness.run(Threads.class, "busyWait")).containsExactly("true");
  }

  @Test
  void anEndlessLoopIsReportedWithItsStack() {
    assertThat(Harness.run(Threads.class, "spin")).singleElement().asString().startsWith("spinning: main")
        .contains("Threads.spin(Threads.java:");
  }

  @Test
  void joiningAThreadThatNeedsOurLockIsADeadlockButJoiningOurselvesIsNot() {
    try (Harness harness = new Harness(1)) {
      SimProcess cycle = harness.launch("cycle", Threads.class, "joinWithLock");
      SimProcess idle = harness.launch("idle", Threads.class, "joinItself");
      harness.runFor(Duration.ofMinutes(1));
      assertThat(idle.deadlock()).isEmpty();
      assertThat(cycle.deadlock().orElseThrow()).contains("\"main\" waits for the end of \"helper\"",
          "\"helper\" waits for a lock held by \"main\"");
    }
  }

  @Test
  void aCycleOfLocksIsADeadlockButALongWaitIsNot() {
    try (Harness harness = new Harness(1)) {
      SimProcess cycle = harness.launch("cycle", Threads.class, "deadlock");
      SimProcess slow = harness.launch("slow", Threads.class, "slowLock");
      harness.runFor(Duration.ofMinutes(1));
      assertThat(slow.deadlock()).isEmpty();
      assertThat(cycle.deadlock().orElseThrow()).contains("\"main\" waits for a lock held by \"left\"",
          "\"left\" waits for a lock held by \"main\"", "Threads.deadlock(Threads.java:");
    }
  }
}
