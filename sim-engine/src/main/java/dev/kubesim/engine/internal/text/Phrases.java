package dev.kubesim.engine.internal.text;

import dev.kubesim.apiserver.RequestTarget;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The small phrases that checks and stories share. */
public final class Phrases {
  private static final int MOST_NAMES = 4;
  private static final int KEPT_AT_EACH_END = 120;

  private Phrases() {}

  public static String seconds(Duration duration) {
    return seconds(duration.toNanos());
  }

  public static String seconds(long nanos) {
    return nanos / 1_000_000_000 + "." + Long.toString(1000 + nanos / 1_000_000 % 1000).substring(1) + "s";
  }

  public static String at(long nanos, long resourceVersion) {
    return "at " + seconds(nanos) + " (rv " + resourceVersion + ")";
  }

  public static String plural(String kind) {
    if (kind.endsWith("s")) {
      return kind.endsWith("ss") ? kind + "es" : kind;
    }
    return kind.matches(".*[^aeiou]y") ? kind.substring(0, kind.length() - 1) + "ies" : kind + "s";
  }

  public static String counted(long count, String kind) {
    return count + " " + (count == 1 ? kind : plural(kind));
  }

  public static String names(List<String> names) {
    List<String> distinct = names.stream().distinct().toList();
    return distinct.size() <= MOST_NAMES
        ? String.join(", ", distinct)
        : String.join(", ", distinct.subList(0, MOST_NAMES - 1)) + " and " + (distinct.size() - MOST_NAMES + 1)
            + " more";
  }

  public static String versions(long first, long last) {
    return "rv " + first + (last == first ? "" : "-" + last);
  }

  public static String request(RequestTarget target) {
    return target.verb().name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + target.plural()
        + (target.name().isEmpty() ? "" : "/" + target.name())
        + (target.subresource().isEmpty() ? "" : "/" + target.subresource());
  }

  /** Keeps both ends of a long text, which is where an assertion says what it expected and what it found. */
  public static String shortened(String text) {
    return text.length() <= 2 * KEPT_AT_EACH_END
        ? text
        : text.substring(0, KEPT_AT_EACH_END) + " ... " + text.substring(text.length() - KEPT_AT_EACH_END);
  }
}
