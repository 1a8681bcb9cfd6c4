package dev.kubesim.engine.internal.step;

import dev.kubesim.engine.internal.check.Settling;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Moves a run forward until something comes true. Every wait has a limit, and ends once the run has an outcome. */
public final class Waits {
  /** Bounds the time and memory of a run whose controller polls without a pause. */
  private static final int MOST_EVENTS = 300_000;
  /** A large scenario may have this many more for each object that it makes or asks for. */
  private static final int EVENTS_PER_OBJECT = 300;
  private static final String RAISE_THE_LIMIT = "If that is as it should be, raise limits.settle in the scenario.";

  private final World world;
  private final Settling settling;

  public Waits(World world, Settling settling) {
    this.world = world;
    this.settling = settling;
  }

  /** The limit is for coming to rest; staying at rest takes its own time on top. */
  public Duration limit() {
    return world.scenario().limits().settle().plus(Settling.QUIET);
  }

  public long after(Duration duration) {
    return world.nanos() + duration.toNanos();
  }

  public void sleep(Duration duration) {
    until(() -> false, duration);
  }

  /** Says whether {@code condition} came to hold in time. */
  public boolean until(BooleanSupplier condition, Duration longest) {
    long limitNanos = after(longest);
    return until(condition, () -> limitNanos, limitNanos);
  }

  /** As {@link #until(BooleanSupplier, Duration)}, for a condition that only a write can change. */
  boolean untilStored(BooleanSupplier condition, Duration longest) {
    return until(onWrites(condition), longest);
  }

  /** Runs until a write makes {@code condition} hold, and says so, or until there is no point in waiting for one. */
  boolean untilOrSettled(BooleanSupplier condition) {
    return untilOrQuiet(onWrites(condition));
  }

  /** As {@link #untilOrSettled}, for a condition that needs no write to come true. */
  public boolean untilOrQuiet(BooleanSupplier holds) {
    long limitNanos = after(limit());
    // A fault that lasts, such as a failed node, does not use up the time to settle.
    while (!until(() -> holds.getAsBoolean() || settling.isQuiet(Settling.QUIET),
        () -> settling.quietAtNanos(Settling.QUIET), limitNanos) && !world.isOver()
        && world.disturbedUntilNanos() + limit().toNanos() > limitNanos) {
      limitNanos = world.disturbedUntilNanos() + limit().toNanos();
    }
    return holds.getAsBoolean();
  }

  private BooleanSupplier onWrites(BooleanSupplier condition) {
    return new BooleanSupplier() {
      private long version = -1;
      private boolean held;

      @Override
      public boolean getAsBoolean() {
        if (version != world.server().resourceVersion() + world.trace().calls()) {
          version = world.server().resourceVersion() + world.trace().calls();
          held = condition.getAsBoolean();
        }
        return held;
      }
    };
  }

  public void settle() {
    untilOrSettled(() -> false);
    if (!settling.isQuiet(Settling.QUIET)) {
      neverSettled();
    }
  }

  /**
   * Steps the simulation until {@code done}, and says so, or until the limit or an outcome. The clock jumps from one
   * event to the next, so {@code dueNanos} says when {@code done} may come true with no event at all.
   */
  public boolean until(BooleanSupplier done, LongSupplier dueNanos, long limitNanos) {
    while (!world.isOver() && !done.getAsBoolean()) {
      long due = dueNanos.getAsLong();
      long stopNanos = due > world.nanos() ? Math.min(due, limitNanos) : limitNanos;
      if (!world.machine().step(stopNanos) && world.nanos() >= limitNanos) {
        return done.getAsBoolean();
      }
      long mostEvents = MOST_EVENTS + EVENTS_PER_OBJECT * settling.objects();
      if (world.trace().entries().size() > mostEvents) {
        settling.judgeAtLimit();
        world.conclude(new Outcome.Unknown("the run passed " + mostEvents + " events by "
            + Phrases.seconds(world.nanos()) + " without settling", "A controller may be polling without a pause."));
      }
    }
    return !world.isOver();
  }

  /** Ends a run whose time to settle is up. */
  public void neverSettled() {
    settling.judgeAtLimit();
    settling.unfinished(Settling.QUIET).filter(work -> world.nanos() - work.startNanos() >= Settling.QUIET.toNanos())
        .ifPresent(work -> world.conclude(new Outcome.Unknown(
            "reconcile #" + work.number() + work.subject().map(of -> " of " + of.kind() + " " + of.key()).orElse("")
                + " began at " + Phrases.seconds(work.startNanos()) + " in " + work.actor().name()
                + ", and had not returned by " + Phrases.seconds(world.nanos()),
            RAISE_THE_LIMIT)));
    world.conclude(new Outcome.Unknown(
        "the cluster was still changing after " + Phrases.seconds(limit()) + " of virtual time", RAISE_THE_LIMIT));
  }
}
