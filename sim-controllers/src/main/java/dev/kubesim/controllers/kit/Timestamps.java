package dev.kubesim.controllers.kit;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Times as objects carry them: in whole seconds. */
public final class Timestamps {
  private static final String USUAL = "0000-00-00T00:00:00Z";

  /** Nearly every call is for the current second. */
  private static volatile Formatted lastFormatted = new Formatted(0, Instant.EPOCH.toString());

  private record Formatted(long second, String text) {}

  private Timestamps() {}

  public static String format(Instant instant) {
    Formatted last = lastFormatted;
    if (last.second() != instant.getEpochSecond()) {
      last = new Formatted(instant.getEpochSecond(), instant.truncatedTo(ChronoUnit.SECONDS).toString());
      lastFormatted = last;
    }
    return last.text();
  }

  /** Empty if the field was left out, or holds no time: anyone can write a status, and that must not stop us. */
  public static Optional<Instant> parse(String text) {
    try {
      if (text.length() == USUAL.length() && hasUsualForm(text)) {
        // Reconciles read many times, and the general parser is slow.
        return Optional.of(LocalDateTime.of(number(text, 0, 4), number(text, 5, 7), number(text, 8, 10),
            number(text, 11, 13), number(text, 14, 16), number(text, 17, 19)).toInstant(ZoneOffset.UTC));
      }
      return text.isEmpty() ? Optional.empty() : Optional.of(OffsetDateTime.parse(text).toInstant());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static boolean hasUsualForm(String text) {
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if ((next >= '0' && next <= '9' ? '0' : next) != USUAL.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static int number(String text, int from, int to) {
    return Integer.parseInt(text, from, to, 10);
  }
}
