package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.internal.syntax.GoDuration;
import java.math.BigInteger;
import java.time.Duration;

/** The durations that a scenario may have: without a sign, and at most a year. */
final class Durations {
  private static final Duration MAX = Duration.ofDays(365);

  private Durations() {}

  static Duration read(Value value) {
    String text = value instanceof Value.Scalar scalar ? scalar.written() : "";
    BigInteger nanos = GoDuration.nanos(text).filter(_ -> !text.startsWith("-") && !text.startsWith("+"))
        .orElseThrow(() -> value.mustBe("a duration such as 500ms, 30s, 1m30s or 2h"));
    if (nanos.compareTo(BigInteger.valueOf(MAX.toNanos())) > 0) {
      throw value.mustBe("at most " + GoDuration.format(MAX));
    }
    return Duration.ofNanos(nanos.longValue());
  }
}
