package dev.kubesim.apiserver.internal.crd;

import dev.kubesim.apiserver.internal.syntax.GoDuration;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code duration} format: Go's own, or else any text with a whole number and a unit somewhere in it. */
final class DurationFormat {
  private static final Pattern LOOSE_PART = Pattern.compile("([0-9]{1,18})\\s*+([A-Za-zµ]++)");
  private static final Map<String, Double> NANOS = Map.of("ns|nano.*", 1.0, "us|µs|micro.*", 1e3, "ms|milli.*", 1e6,
      "s|sec.*", 1e9, "m|min.*", 6e10, "h|hr|hour.*", 36e11, "d|day.*", 864e11, "w|wk|week.*", 6048e11);

  private DurationFormat() {}

  static Optional<Duration> parse(String text) {
    return GoDuration.parse(text).or(() -> loosely(text));
  }

  private static Optional<Duration> loosely(String text) {
    boolean found = false;
    double nanos = 0;
    for (Matcher part = LOOSE_PART.matcher(text); part.find();) {
      for (Map.Entry<String, Double> unit : NANOS.entrySet()) {
        if (part.group(2).toLowerCase(Locale.ROOT).matches(unit.getKey())) {
          found = true;
          nanos += Double.parseDouble(part.group(1)) * unit.getValue();
        }
      }
    }
    return found
        ? Optional.of(Duration.ofNanos(Math.round(nanos)))
        : Optional.empty();
  }
}
