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
  /** With a 0 for each digit. A fraction and the offset follow. */
  private static final String START = "0000-00-00T00:00:00";
  private static final Pattern REST = Pattern.compile("(?:[.,](\\d+))?(Z|[+-]\\d\\d:\\d\\d)");
  private static final Pattern MICROS = Pattern.compile(".{19}[.,]\\d{6}\\D.*");

  /** Nearly every call is for the current second. */
  private static volatile Formatted lastFormatted = new Formatted(0, Instant.EPOCH.toString());

  private record Formatted(long second, String text) {}

  private Times() {}

  /** Reconciles read many times, so the usual form needs no regular expression, nor the JDK's slow parser. */
  public static Optional<Instant> parse(String text) {
    if (!hasStart(text)) {
      return Optional.empty();
    }
    try {
      LocalDateTime local = LocalDateTime.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10),
          number(text, 11, 13), number(text, 14, 16), number(text, 17, 19));
      if (text.length() == START.length() + 1 && text.endsWith("Z")) {
        return Optional.of(local.toInstant(ZoneOffset.UTC));
      }
      Matcher rest = REST.matcher(text).region(START.length(), text.length());
      if (!rest.matches()) {
        return Optional.empty();
      }
      int nanos = rest.group(1) == null ? 0 : number(rest.group(1) + "00000000", 0, 9);
      return Optional.of(local.withNano(nanos).toInstant(ZoneOffset.of(rest.group(2))));
    } catch (DateTimeException outOfRange) {
      return Optional.empty();
    }
  }

  /** As {@link #parse}, for fields that need exactly six fractional digits. */
  public static Optional<Instant> parseMicros(String text) {
    return MICROS.matcher(text).matches() ? parse(text) : Optional.empty();
  }

  private static boolean hasStart(String text) {
    if (text.length() <= START.length()) {
      return false;
    }
    for (int i = 0; i < START.length(); i++) {
      char next = text.charAt(i);
      if ((next >= '0' && next <= '9' ? '0' : next) != START.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static int number(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }

  public static String seconds(Instant time) {
    Formatted last = lastFormatted;
    if (last.second() != time.getEpochSecond()) {
      last = new Formatted(time.getEpochSecond(), time.truncatedTo(ChronoUnit.SECONDS).toString());
      lastFormatted = last;
    }
    return last.text();
  }

  public static String micros(Instant time) {
    String whole = seconds(time);
    String fraction = Integer.toString(1_000_000 + time.get(ChronoField.MICRO_OF_SECOND)).substring(1);
    return whole.substring(0, whole.length() - 1) + "." + fraction + "Z";
  }
}
