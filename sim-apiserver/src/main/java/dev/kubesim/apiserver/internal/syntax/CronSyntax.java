package dev.kubesim.apiserver.internal.syntax;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The schedules that a CronJob takes. Java's cron libraries accept other dialects, such as 7 for Sunday. */
public final class CronSyntax {
  private static final Pattern DESCRIPTOR = Pattern.compile(
      "@(yearly|annually|monthly|weekly|daily|midnight|hourly|every ([0-9.]{1,12}(ns|us|µs|ms|s|m|h)){1,6})");
  private static final Pattern RANGE = Pattern.compile("(?:[*?]|(\\w+)(?:-(\\w+))?)(?:/([0-9]{1,9}))?");
  private static final List<Unit> UNITS = List.of(new Unit(0, 59, List.of()), new Unit(0, 23, List.of()),
      new Unit(1, 31, List.of()),
      new Unit(1, 12, List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" ", -1))),
      new Unit(0, 6, List.of("sun mon tue wed thu fri sat".split(" ", -1))));

  private record Unit(int least, int most, List<String> names) {
    int read(String text) {
      return text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : least + names.indexOf(text.toLowerCase(Locale.ROOT));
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

  public static List<String> problems(String schedule) {
    if (schedule.contains("TZ")) {
      return List.of("cannot use TZ or CRON_TZ in schedule, use timeZone field instead");
    }
    if (schedule.startsWith("@")) {
      return DESCRIPTOR.matcher(schedule).matches() ? List.of() : List.of("unrecognized descriptor: " + schedule);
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
