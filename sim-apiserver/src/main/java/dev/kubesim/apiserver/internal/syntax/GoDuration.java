package dev.kubesim.apiserver.internal.syntax;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Go, and so Kubernetes, writes them, such as {@code 1m30s}. */
public final class GoDuration {
  /** One number and its unit. */
  public static final Pattern PART =
      Pattern.compile("([0-9]{1,20}(?:\\.[0-9]{0,20})?|\\.[0-9]{1,20})(ns|us|µs|μs|ms|s|m|h)");

  private static final List<String> UNITS = List.of("h", "m", "s", "ms", "us", "ns");

  private GoDuration() {}

  /** Empty if Go would refuse it, as it does what is longer than 292 years. */
  public static Optional<Duration> parse(String text) {
    return nanos(text).filter(nanos -> nanos.bitLength() < Long.SIZE).map(nanos -> Duration.ofNanos(nanos.longValue()));
  }

  /** As {@link #parse}, however long it is. */
  public static Optional<BigInteger> nanos(String text) {
    int position = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    if (text.substring(position).equals("0")) {
      return Optional.of(BigInteger.ZERO);
    }
    BigDecimal nanos = BigDecimal.ZERO;
    Matcher part = PART.matcher(text);
    do {
      if (!part.region(position, text.length()).lookingAt()) {
        return Optional.empty();
      }
      nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(nanosIn(part.group(2)))));
      position = part.end();
    } while (position < text.length());
    return Optional.of((text.startsWith("-") ? nanos.negate() : nanos).toBigInteger());
  }

  /** In the largest unit that loses nothing. */
  public static String format(Duration duration) {
    long nanos = duration.toNanos();
    String unit = UNITS.stream().filter(each -> nanos % nanosIn(each) == 0).findFirst().orElseThrow();
    return (nanos / nanosIn(unit)) + unit;
  }

  private static long nanosIn(String unit) {
    return switch (unit) {
      case "h" -> 3_600_000_000_000L;
      case "m" -> 60_000_000_000L;
      case "s" -> 1_000_000_000L;
      case "ms" -> 1_000_000L;
      case "ns" -> 1L;
      default -> 1_000L;
    };
  }
}
