package dev.kubesim.agent.internal.boot;

import java.time.Instant;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Clocks and the time zone. */
public abstract class TimeHooks {
  /** So that a loop that polls the clock soon lets it move. */
  private static final int FUEL_PER_CLOCK_READ = 100;

  @SuppressWarnings("NullAway.Init") // Set before any code is rewritten to use it.
  public static TimeHooks installed;

  public static long nanoTime() {
    if (!Hooks.inside()) {
      return System.nanoTime();
    }
    spendOnClock();
    return installed.elapsedNanos();
  }

  private static void spendOnClock() {
    Hooks.fuel = Math.max(Math.min(Hooks.fuel, 0), Hooks.fuel - FUEL_PER_CLOCK_READ);
  }

  public static long currentTimeMillis() {
    if (!Hooks.inside()) {
      return System.currentTimeMillis();
    }
    spendOnClock();
    return installed.instant().toEpochMilli();
  }

  /** A pool with no core threads polls at its keep-alive of 10 ms, which would be most of a run's steps. */
  public static long keepAliveMillis(long millis) {
    return Hooks.inside() ? TimeUnit.HOURS.toMillis(1) : millis;
  }

  public abstract long elapsedNanos();

  public abstract Instant instant();

  public abstract TimeZone timeZone();

  public abstract void setTimeZone(@Nullable TimeZone zone);
}
