package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.check.Activity;
import dev.kubesim.engine.internal.check.Checker;
import dev.kubesim.engine.internal.process.Host;
import dev.kubesim.engine.internal.process.Waiting;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.Wakeup;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** The loop of a run. Every wait comes down to {@link #until(BooleanSupplier, LongSupplier, long)}. */
final class Loop implements Waiting {
  /** Bounds the time and memory of a run whose controller polls without a pause. */
  private static final int MOST_EVENTS = 300_000;
  /** A large scenario may have this many more for each object that it makes or asks for. */
  private static final int EVENTS_PER_OBJECT = 300;
  private static final String RAISE_THE_LIMIT = "If that is as it should be, raise limits.settle in the scenario.";

  private final World world;
  private final Host host;
  private final Settling settling;
  private final Referee referee;

  Loop(World world, Host host, Settling settling, Referee referee) {
    this.world = world;
    this.host = host;
    this.settling = settling;
    this.referee = referee;
  }

  @Override
  public Duration limit() {
    return world.scenario().limits().settle().plus(Activity.QUIET);
  }

  long after(Duration duration) {
    return world.nanos() + duration.toNanos();
  }

  @Override
  public boolean until(BooleanSupplier condition, Duration longest) {
    long limitNanos = after(longest);
    return until(condition, () -> limitNanos, limitNanos);
  }

  @Override
  public boolean untilStored(BooleanSupplier condition, Duration longest) {
    return until(onWrites(condition), longest);
  }

  @Override
  public boolean untilOrSettled(BooleanSupplier condition) {
    return untilOrQuiet(onWrites(condition));
  }

  @Override
  public boolean untilOrQuiet(BooleanSupplier holds) {
    long limitNanos = after(limit());
    // A fault that lasts, such as a failed node, does not use up the time to settle.
    while (!until(() -> holds.getAsBoolean() || settling.isSettled(),
        settling::settledAtNanos, limitNanos) && !world.ending().isOver()
        && world.disturbances().untilNanos() + limit().toNanos() > limitNanos) {
      limitNanos = world.disturbances().untilNanos() + limit().toNanos();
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

  @Override
  public void settle() {
    untilOrSettled(() -> false);
    if (!settling.isSettled()) {
      neverSettled();
    }
  }

  @Override
  public boolean until(BooleanSupplier done, LongSupplier dueNanos, long limitNanos) {
    while (!world.ending().isOver() && !done.getAsBoolean()) {
      long due = dueNanos.getAsLong();
      long stopNanos = due > world.nanos() ? Math.min(due, limitNanos) : limitNanos;
      boolean ran = host.step(stopNanos);
      // What the scenario does next does not follow from what has just run.
      world.loop().setWakeup(Wakeup.NONE);
      if (!ran && world.nanos() >= limitNanos) {
        return done.getAsBoolean();
      }
      long mostEvents = MOST_EVENTS + EVENTS_PER_OBJECT * settling.activity().objects();
      if (world.trace().entries().size() > mostEvents) {
        referee.ask(Checker::whenRestless);
        world.ending().conclude(new Outcome.Unknown("the run passed " + mostEvents + " events by "
            + Phrases.seconds(world.nanos()) + " without settling", "A controller may be polling without a pause."));
      }
    }
    return !world.ending().isOver();
  }

  /** Ends a run whose time to settle is up. */
  void neverSettled() {
    referee.ask(Checker::whenRestless);
    settling.activity().unfinished(Activity.QUIET)
        .filter(work -> world.nanos() - work.startNanos() >= Activity.QUIET.toNanos())
        .ifPresent(work -> world.ending().conclude(new Outcome.Unknown(
            "reconcile #" + work.number() + work.subject().map(of -> " of " + of.kind() + " " + of.key()).orElse("")
                + " began at " + Phrases.seconds(work.startNanos()) + " in " + work.actor().name()
                + ", and had not returned by " + Phrases.seconds(world.nanos()),
            RAISE_THE_LIMIT)));
    world.ending().conclude(new Outcome.Unknown(
        "the cluster was still changing after " + Phrases.seconds(limit()) + " of virtual time", RAISE_THE_LIMIT));
  }
}
