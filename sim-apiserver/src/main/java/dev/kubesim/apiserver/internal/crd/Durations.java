package dev.kubesim.apiserver.internal.crd;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code duration} format: Go's own, or else any text with a whole number and a unit somewhere in it. */
final class Durations {
  private static final String NUMBER = "([0-9]{1,18}(?:\\.[0-9]{0,18})?|\\.[0-9]{1,18})";
  private static final Pattern GO_PART = Pattern.compile(NUMBER + "(ns|us|µs|ms|s|m|h)");
  private static final Pattern GO = Pattern.compile("[-+]?(0|(?:" + GO_PART.pattern() + ")++)");
  private static final Pattern LOOSE_PART = Pattern.compile("([0-9]{1,18})\\s*+([A-Za-zµ]++)");
  private static final Map<String, Double> NANOS = Map.of("ns|nano.*", 1.0, "us|µs|micro.*", 1e3, "ms|milli.*", 1e6,
      "s|sec.*", 1e9, "m|min.*", 6e10, "h|hr|hour.*", 36e11, "d|day.*", 864e11, "w|wk|week.*", 6048e11);

  private Durations() {}

  static Optional<Duration> parse(String text) {
    boolean strict = GO.matcher(text).matches();
    boolean found = strict;
    double nanos = 0;
    for (Matcher part = (strict ? GO_PART : LOOSE_PART).matcher(text); part.find();) {
      for (Map.Entry<String, Double> unit : NANOS.entrySet()) {
        if (part.group(2).toLowerCase(Locale.ROOT).matches(unit.getKey())) {
          found = true;
          nanos += Double.parseDouble(part.group(1)) * unit.getValue();
        }
      }
    }
    return found
        ? Optional.of(Duration.ofNanos(Math.round(strict && text.startsWith("-") ? -nanos : nanos)))
        : Optional.empty();
  }
}
