package dev.kubesim.engine.internal.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.runtime.EventLoop;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class UnsyncedControllerTest {
  private static final List<Failure.Line> LOG = List.of(new Failure.Line(Duration.ofSeconds(32), "op-0",
      "ERROR DefaultController - Fail to start controller webapps: Timed out waiting for cache to be synced.", ""));

  private static List<Trace.Entry> endingAt(int seconds) {
    EventLoop loop = new EventLoop();
    Trace trace = new Trace(loop);
    loop.runFor(Duration.ofSeconds(seconds));
    trace.add(new Event.Ended(new Actor("op", "op-0", 1, true, 1), "is killed", OptionalInt.empty()));
    return trace.entries();
  }

  @Test
  void aLifeThatGoesOnWithoutItsControllerIsNamed() {
    assertThat(UnsyncedController.in(LOG, endingAt(5)).orElseThrow().likelyCause()).contains("32.000s", "webapps",
        "op-0");
  }

  @Test
  void oneThatHasEndedSinceExplainsNothing() {
    assertThat(UnsyncedController.in(LOG, endingAt(40))).isEmpty();
  }
}
