package dev.kubesim.apiserver.internal.syntax;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** RFC 3339 timestamps, which the API keeps in UTC to the second or to the microsecond. */
public final class Times {
  private static final Pattern FORM =
      Pattern.compile("(\\d{4})-(\\d\\d)-(\\d\\d)T(\\d\\d):(\\d\\d):(\\d\\d)(?:[.,](\\d+))?(Z|[+-]\\d\\d:\\d\\d)");

  private Times() {}

  public static Optional<Instant> parse(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches() ? instant(parts) : Optional.empty();
  }

  /** As {@link #parse}, for fields that need exactly six fractional digits. */
  public static Optional<Instant> parseMicros(String text) {
    Matcher parts = FORM.matcher(text);
    return parts.matches() && parts.end(7) - parts.start(7) == 6 ? instant(parts) : Optional.empty();
  }

  private static Optional<Instant> instant(Matcher parts) {
    int[] at = new int[6];
    for (int i = 0; i < at.length; i++) {
      at[i] = Integer.parseInt(parts.group(i + 1));
    }
    int nanos = parts.group(7) == null ? 0 : Integer.parseInt((parts.group(7) + "00000000").substring(0, 9));
    try {
      return Optional.of(
          LocalDateTime.of(at[0], at[1], at[2], at[3], at[4], at[5], nanos).toInstant(ZoneOffset.of(parts.group(8))));
    } catch (DateTimeException outOfRange) {
      return Optional.empty();
    }
  }

  public static String seconds(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  public static String micros(Instant time) {
    String whole = seconds(time);
    String fraction = Integer.toString(1_000_000 + time.get(ChronoField.MICRO_OF_SECOND)).substring(1);
    return whole.substring(0, whole.length() - 1) + "." + fraction + "Z";
  }
}
