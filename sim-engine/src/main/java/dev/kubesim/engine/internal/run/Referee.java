package dev.kubesim.engine.internal.run;

import dev.kubesim.engine.internal.check.Checker;
import dev.kubesim.engine.internal.check.Judgement;
import dev.kubesim.engine.internal.check.Recovery;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.runtime.SimulatorBug;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Shows a run to its checks, and acts on what they answer. It is the only way from a check to the run's outcome. */
final class Referee implements Consumer<Trace.Entry> {
  private final World world;
  private final List<Checker> checkers;
  private final Map<Checker, Long> undecidedUntilNanos = new HashMap<>();
  /** Those that found the cluster wrong when it had last settled. */
  private final List<Checker> awaitingLimit = new ArrayList<>();
  private @Nullable Reservation reservation;

  /** The outcome is promised to a violation that is still growing. */
  private record Reservation(Checker checker, Outcome.Broken soFar, Consumer<Outcome> conclusion) {}

  Referee(World world, List<Checker> checkers) {
    this.world = world;
    this.checkers = checkers.stream().filter(checker -> checker.scope().appliesTo(world)).toList();
  }

  @Override
  public void accept(Trace.Entry entry) {
    if (!(entry.event() instanceof Event.Replied)) {
      for (Checker checker : checkers) {
        follow(checker, checker.observe(entry));
      }
    }
  }

  /** Asks every check at one of its moments, such as {@code Checker::whenHealed}. */
  void ask(Function<Checker, Judgement> moment) {
    for (Checker checker : checkers) {
      if (!world.ending().isOver()) {
        follow(checker, moment.apply(checker));
      }
    }
  }

  /** Says whether every check holds of the settled cluster. */
  boolean allHoldNow() {
    awaitingLimit.clear();
    boolean allHold = true;
    for (Checker checker : checkers) {
      allHold &= !world.ending().isOver() && follow(checker, checker.whenSettled());
    }
    return allHold;
  }

  /** Breaks what was wrong when the cluster had settled, and still is. */
  void judgeAtLimit() {
    ask(Checker::atLimit);
    List<Outcome.Broken> standing = new ArrayList<>();
    for (Checker checker : awaitingLimit) {
      if (checker.whenSettled() instanceof Judgement.UndecidedUntilLimit(Outcome.Broken violation)) {
        standing.add(violation);
      }
    }
    if (!standing.isEmpty()) {
      world.ending().conclude(Recovery.explain(standing.getFirst(), standing));
    }
  }

  /** The soonest that every check can have made up its mind. */
  long undecidedUntilNanos() {
    long latest = 0;
    for (long nanos : undecidedUntilNanos.values()) {
      latest = Math.max(latest, nanos);
    }
    return latest;
  }

  void afterRun(Outcome outcome) {
    checkers.forEach(checker -> checker.afterRun(outcome));
  }

  /** Says whether the check holds, or is ignored. */
  private boolean follow(Checker checker, Judgement judgement) {
    if (judgement.holds() || isIgnored(checker, judgement)) {
      return true;
    }
    switch (judgement) {
      case Judgement.Violated violated -> conclude(checker, violated.violation());
      case Judgement.Growing growing -> reserve(checker, growing);
      case Judgement.Undecided undecided -> undecidedUntilNanos.put(checker, undecided.untilNanos());
      case Judgement.UndecidedUntilLimit _ -> awaitingLimit.add(checker);
      case Judgement.CannotJudge cannot -> world.ending().conclude(cannot.why());
      case Judgement.Holds _ -> throw new SimulatorBug("a check that holds needs nothing done");
    }
    return false;
  }

  private boolean isIgnored(Checker checker, Judgement judgement) {
    Outcome.Broken violation = switch (judgement) {
      case Judgement.Violated violated -> violated.violation();
      case Judgement.Growing growing -> growing.soFar();
      case Judgement.UndecidedUntilLimit pending -> pending.violation();
      case Judgement.Holds _,Judgement.Undecided _,Judgement.CannotJudge _ -> null;
    };
    return violation != null && checker.scope().isIgnored(violation, world.scenario());
  }

  private void conclude(Checker checker, Outcome.Broken violation) {
    if (reservation != null && reservation.checker().equals(checker)) {
      reservation.conclusion().accept(violation);
    } else {
      world.ending().conclude(violation);
    }
  }

  private void reserve(Checker checker, Judgement.Growing growing) {
    if (reservation == null) {
      reservation = new Reservation(checker, growing.soFar(), world.ending().reserveOutcome());
      world.loop().scheduleNanos(growing.untilNanos() - world.nanos(),
          () -> conclude(checker, Objects.requireNonNull(reservation).soFar()));
    } else if (reservation.checker().equals(checker)) {
      reservation = new Reservation(checker, growing.soFar(), reservation.conclusion());
    }
  }
}
