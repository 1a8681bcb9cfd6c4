package dev.kubesim.engine.internal.format;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Kubernetes writes them, such as {@code 1m30s}. */
final class Durations {
  private static final Duration MAX = Duration.ofDays(365);
  static final Pattern PART = Pattern.compile("(\\d{1,20}(?:\\.\\d{1,20})?|\\.\\d{1,20})(ns|us|ms|s|m|h)");

  private enum Unit {
    HOURS("h", 3_600_000_000_000L), MINUTES("m", 60_000_000_000L), SECONDS("s", 1_000_000_000),
    MILLISECONDS("ms", 1_000_000), MICROSECONDS("us", 1_000), NANOSECONDS("ns", 1);

    final String suffix;
    final long nanos;

    Unit(String suffix, long nanos) {
      this.suffix = suffix;
      this.nanos = nanos;
    }
  }

  private Durations() {}

  static Duration read(Value value) {
    String text = value instanceof Value.Scalar scalar ? scalar.written() : "";
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    BigDecimal nanos = BigDecimal.ZERO;
    Matcher part = PART.matcher(text);
    int position = 0;
    do {
      if (!part.region(position, text.length()).lookingAt()) {
        throw value.mustBe("a duration such as 500ms, 30s, 1m30s or 2h");
      }
      Unit unit = Arrays.stream(Unit.values()).filter(u -> u.suffix.equals(part.group(2))).findFirst().orElseThrow();
      nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unit.nanos)));
      position = part.end();
    } while (position < text.length());
    if (nanos.compareTo(BigDecimal.valueOf(MAX.toNanos())) > 0) {
      throw value.mustBe("at most " + write(MAX));
    }
    return Duration.ofNanos(nanos.longValue());
  }

  /** Uses the largest unit that loses nothing. */
  static String write(Duration duration) {
    long nanos = duration.toNanos();
    Unit unit = Arrays.stream(Unit.values()).filter(u -> nanos % u.nanos == 0).findFirst().orElseThrow();
    return (nanos / unit.nanos) + unit.suffix;
  }
}
