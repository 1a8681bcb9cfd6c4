package dev.kubesim.engine.internal.fault;

import static dev.kubesim.engine.internal.fault.Bench.atFirst;
import static dev.kubesim.engine.internal.fault.Bench.creation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WatchFaultsTest {
  /** A watch that was struck at the creation of "a", which that of "b" followed. */
  private record Struck(Bench bench, long version, Bench.Heard watch) {
    static Struck by(Fault fault) {
      Bench bench = Bench.armedWith(fault);
      long version = bench.world.server().resourceVersion();
      Bench.Heard watch = bench.watchFrom(version);
      bench.step(creation("a"));
      bench.step(creation("b"));
      return new Struck(bench, version, watch);
    }

    /** Nothing comes until just before this time, and then these words do. */
    void hearsAfter(int seconds, String... words) {
      if (seconds > 0) {
        bench.run(seconds - 0.1);
        assertThat(watch.words).isEmpty();
      }
      bench.run(0.2);
      assertThat(watch.words).containsExactly(words);
    }

    List<String> resumed() {
      return bench.watchFrom(version).words;
    }
  }

  @Test
  void aDelayedEventHoldsUpLaterOnesAndNoneIsLost() {
    Struck struck = Struck.by(new Fault.WatchDelay(Bench.nth(1), Duration.ofSeconds(2)));

    struck.hearsAfter(2, "ADDED a", "ADDED b");
    assertThat(struck.bench().told())
        .containsExactly("delays the ConfigMap watch of op-0 by 2.000s, from rv " + (struck.version() + 1));
  }

  @Test
  void aStalledWatchIsSilentAndThenGoesOn() {
    Struck.by(atFirst(FaultKind.WATCH_STALL, 20)).hearsAfter(20, "ADDED a", "ADDED b");
  }

  @Test
  void aSilenceOfMinutesDoesNotPassForASettledCluster() {
    Struck struck = Struck.by(atFirst(FaultKind.WATCH_SILENCE, 300));

    assertThat(struck.bench().world.disturbances().untilNanos() - struck.bench().world.nanos())
        .isEqualTo(Duration.ofMinutes(5).toNanos());
    struck.hearsAfter(300, "ADDED a", "ADDED b");
  }

  @ParameterizedTest
  @CsvSource({"WATCH_CUT, Connection reset", "WATCH_CLOSE, closed"})
  void aWatchThatEndsCanBeResumedWhereItWas(FaultKind kind, String ending) {
    Struck struck = Struck.by(atFirst(kind, 0));

    struck.hearsAfter(0, ending);
    assertThat(struck.resumed()).containsExactly("ADDED a", "ADDED b");
  }

  @Test
  void anExpiredWatchGets410WhenItResumes() {
    Struck struck = Struck.by(atFirst(FaultKind.WATCH_EXPIRY, 3));

    struck.hearsAfter(3, "closed");
    assertThat(struck.resumed()).containsExactly("ERROR 410", "closed");
  }

  @Test
  void aSilentlyExpiredWatchIsClosedAgainWithNoReason() {
    Struck struck = Struck.by(atFirst(FaultKind.SILENT_EXPIRY, 3));

    struck.hearsAfter(3, "closed");
    assertThat(struck.resumed()).containsExactly("closed");
  }

  @Test
  void aWatchFaultWithATimeForItsTriggerStrikesTheNextEventAndNoProcess() {
    Struck struck = Struck.by(Bench.atOnce(FaultKind.WATCH_CLOSE, 0));

    struck.hearsAfter(0, "closed");
    assertThat(struck.bench().events(Event.Ended.class)).isEmpty();
  }
}
