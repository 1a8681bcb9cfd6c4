package dev.kubesim.controllers.kit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.runtime.EventLoop;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExpectationsTest {
  private final EventLoop loop = new EventLoop();
  private final Expectations expectations = new Expectations(loop);

  @Test
  void waitsForEveryCreateOfThatOwner() {
    expectations.expect("shop", 2, List.of());
    expectations.createsSettled("shop", 1);
    expectations.createsSettled("other", 1);
    assertThat(expectations.remaining("shop")).isPresent();
    assertThat(expectations.remaining("other")).isEmpty();
    expectations.createsSettled("shop", 1);
    assertThat(expectations.remaining("shop")).isEmpty();
  }

  @Test
  void oneDeleteSeenTwiceDoesNotStandForAnother() {
    expectations.expect("shop", 0, List.of("a", "b"));
    expectations.deleteSettled("shop", "a");
    expectations.deleteSettled("shop", "a");
    assertThat(expectations.remaining("shop")).isPresent();
    expectations.deleteSettled("shop", "b");
    assertThat(expectations.remaining("shop")).isEmpty();
  }

  @Test
  void timesOutAfterFiveMinutes() {
    expectations.expect("shop", 1, List.of());
    loop.runFor(Duration.ofMinutes(4));
    assertThat(expectations.remaining("shop")).contains(Duration.ofMinutes(1));
    loop.runFor(Duration.ofMinutes(1));
    assertThat(expectations.remaining("shop")).isEmpty();
  }
}
