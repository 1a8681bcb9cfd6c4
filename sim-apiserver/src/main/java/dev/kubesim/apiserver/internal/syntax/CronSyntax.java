package dev.kubesim.apiserver.internal.syntax;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The schedules that a CronJob takes. Java's cron libraries accept other dialects, such as 7 for Sunday. */
public final class CronSyntax {
  private static final Pattern DESCRIPTOR = Pattern.compile("@(yearly|annually|monthly|weekly|daily|midnight|hourly)");
  private static final String EVERY = "@every ";
  private static final Pattern RANGE = Pattern.compile("(?:[*?]|(\\w+)(?:-(\\w+))?)(?:/([0-9]{1,9}))?");
  private static final List<Unit> UNITS = List.of(new Unit(0, 59, List.of()), new Unit(0, 23, List.of()),
      new Unit(1, 31, List.of()),
      new Unit(1, 12, List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" ", -1))),
      new Unit(0, 6, List.of("sun mon tue wed thu fri sat".split(" ", -1))));

  /**
   * What one field of a schedule allows.
   *
   * @param star whether it was written as unrestricted
   */
  public record Values(long bits, boolean star) {
    public boolean has(int value) {
      return ((bits >> value) & 1) != 0;
    }
  }

  private record Unit(int least, int most, List<String> names) {
    int read(String text) {
      return text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : least + names.indexOf(text.toLowerCase(Locale.ROOT));
    }

    Values values(String field) {
      long bits = 0;
      boolean star = false;
      for (String range : field.split(",", -1)) {
        Matcher parts = RANGE.matcher(range);
        if (parts.matches()) {
          boolean all = parts.group(1) == null;
          int step = parts.group(3) == null ? 1 : Integer.parseInt(parts.group(3));
          int first = all ? least : read(parts.group(1));
          int open = all || parts.group(3) != null ? most : first;
          int last = parts.group(2) == null ? open : read(parts.group(2));
          for (int value = first; value <= last; value += step) {
            bits |= 1L << value;
          }
          star |= all && step == 1;
        }
      }
      return new Values(bits, star);
    }

    boolean accepts(String range) {
      Matcher parts = RANGE.matcher(range);
      if (!parts.matches() || (parts.group(3) != null && Integer.parseInt(parts.group(3)) == 0)) {
        return false;
      }
      int first = parts.group(1) == null ? least : read(parts.group(1));
      int last = parts.group(2) == null ? first : read(parts.group(2));
      return least <= first && first <= last && last <= most;
    }
  }

  private CronSyntax() {}

  /** Minute, hour, day of the month, month and day of the week, of a valid schedule that has no {@link #period}. */
  public static List<Values> fields(String schedule) {
    String[] fields = (switch (schedule) {
      case "@yearly", "@annually" -> "0 0 1 1 *";
      case "@monthly" -> "0 0 1 * *";
      case "@weekly" -> "0 0 * * 0";
      case "@daily", "@midnight" -> "0 0 * * *";
      case "@hourly" -> "0 * * * *";
      default -> schedule.strip();
    }).split("\\s+", -1);
    return IntStream.range(0, UNITS.size()).mapToObj(i -> UNITS.get(i).values(fields[i])).toList();
  }

  /** The whole seconds of a valid {@code @every} schedule, and zero for any other. */
  public static Duration period(String schedule) {
    if (!schedule.startsWith(EVERY)) {
      return Duration.ZERO;
    }
    return GoDuration.parse(schedule.substring(EVERY.length()))
        .map(period -> Duration.ofSeconds(Math.max(1, period.toSeconds()))).orElse(Duration.ZERO);
  }

  public static List<String> problems(String schedule) {
    if (schedule.contains("TZ")) {
      return List.of("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    }
    if (schedule.startsWith("@")) {
      return DESCRIPTOR.matcher(schedule).matches() || !period(schedule).isZero()
          ? List.of()
          : List.of("unrecognized descriptor: " + schedule);
    }
    String[] fields = schedule.strip().split("\\s+", -1);
    if (fields.length != UNITS.size()) {
      return List.of("expected exactly 5 fields, found " + fields.length + ": [" + schedule + "]");
    }
    for (int i = 0; i < fields.length; i++) {
      Unit unit = UNITS.get(i);
      for (String range : fields[i].split(",", -1)) {
        if (!range.isEmpty() && !unit.accepts(range)) {
          return List.of("expected a range within " + unit.least + "-" + unit.most + ": " + range);
        }
      }
    }
    return List.of();
  }
}
