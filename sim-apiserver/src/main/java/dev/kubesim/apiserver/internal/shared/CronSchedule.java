package dev.kubesim.apiserver.internal.shared;

import dev.kubesim.apiserver.internal.syntax.CronSyntax;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** The times at which a CronJob is due. */
public final class CronSchedule {
  private static final int YEARS_SEARCHED = 5;

  private final List<CronSyntax.Values> fields;
  /** Zero unless the schedule is {@code @every}. */
  private final Duration period;
  private final ZoneId zone;

  private CronSchedule(String schedule, ZoneId zone) {
    this.period = CronSyntax.period(schedule);
    this.fields = period.isZero() ? CronSyntax.fields(schedule) : List.of();
    this.zone = zone;
  }

  /** Throws {@link IllegalArgumentException} for a schedule that the server would refuse. */
  public static CronSchedule parse(String schedule, ZoneId zone) {
    List<String> problems = CronSyntax.problems(schedule);
    if (!problems.isEmpty()) {
      throw new IllegalArgumentException(problems.get(0));
    }
    return new CronSchedule(schedule, zone);
  }

  /** The first time after {@code start}. Empty if there is none within five years, as for the 30th of February. */
  public Optional<Instant> next(Instant start) {
    if (!period.isZero()) {
      return Optional.of(start.truncatedTo(ChronoUnit.SECONDS).plus(period));
    }
    ZonedDateTime time = start.atZone(zone).truncatedTo(ChronoUnit.MINUTES).plusMinutes(1);
    int lastYear = time.getYear() + YEARS_SEARCHED;
    while (time.getYear() <= lastYear) {
      if (!isDay(time)) {
        time = time.toLocalDate().plusDays(1).atStartOfDay(zone);
      } else if (!fields.get(1).has(time.getHour())) {
        time = time.plusMinutes(60L - time.getMinute());
      } else if (!fields.get(0).has(time.getMinute())) {
        time = time.plusMinutes(1);
      } else {
        return Optional.of(time.toInstant());
      }
    }
    return Optional.empty();
  }

  /** The last time after {@code start} that is not after {@code end}. */
  public Optional<Instant> latest(Instant start, Instant end) {
    if (!period.isZero()) {
      long periods = Duration.between(start, end).dividedBy(period);
      return periods < 1 ? Optional.empty() : next(start.plus(period.multipliedBy(periods - 1)));
    }
    // Looking back ever further avoids a walk through all the times that a long suspension has missed.
    for (Duration back = Duration.ofMinutes(1);; back = back.multipliedBy(2)) {
      Instant from = end.minus(back).isAfter(start) ? end.minus(back) : start;
      Optional<Instant> found = Optional.empty();
      for (Optional<Instant> time = next(from); time.isPresent() && !time.get().isAfter(end); time = next(time.get())) {
        found = time;
      }
      if (found.isPresent() || from.equals(start)) {
        return found;
      }
    }
  }

  /** If both the day of the month and that of the week are restricted, either will do. */
  private boolean isDay(ZonedDateTime time) {
    boolean ofMonth = fields.get(2).has(time.getDayOfMonth());
    boolean ofWeek = fields.get(4).has(time.getDayOfWeek().getValue() % 7);
    return fields.get(3).has(time.getMonthValue())
        && ((fields.get(2).star() || fields.get(4).star()) ? (ofMonth && ofWeek) : (ofMonth || ofWeek));
  }
}
