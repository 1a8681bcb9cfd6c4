package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.world.Outcome;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** A check's answer. */
public sealed interface Judgement {
  @SuppressWarnings("ClassInitializationDeadlock") // No other Holds is ever made.
  Judgement HOLDS = new Holds();

  /** Nothing is wrong so far. */
  record Holds() implements Judgement {}

  /** The check is broken for certain. */
  record Violated(Outcome.Broken violation) implements Judgement {}

  /**
   * The check is broken for certain, but the next events may show by how much. Its last answer by {@code untilNanos} is
   * the outcome, whatever else breaks meanwhile.
   */
  record Growing(Outcome.Broken soFar, long untilNanos) implements Judgement {}

  /** The check cannot say before then, so the cluster does not count as settled sooner. It replaces an earlier one. */
  record Undecided(long untilNanos) implements Judgement {}

  /** The settled cluster is wrong, but a retry may put it right. It is a violation if it lasts until the limit. */
  record UndecidedUntilLimit(Outcome.Broken violation) implements Judgement {}

  /** The check has neither held nor broken: it cannot see, or it names what does not exist. */
  record CannotJudge(Outcome why) implements Judgement {}

  /** Holds if there is no {@code problem}. */
  static Judgement unlessPutRight(Optional<Outcome.Broken> problem) {
    return problem.isPresent() ? new UndecidedUntilLimit(problem.get()) : HOLDS;
  }

  /** The first answer about {@code items} that is not {@link #HOLDS}. The items after it are not judged. */
  static <T> Judgement first(Iterable<T> items, Function<T, Judgement> judge) {
    for (T item : items) {
      Judgement judgement = judge.apply(item);
      if (!judgement.holds()) {
        return judgement;
      }
    }
    return HOLDS;
  }

  default boolean holds() {
    return this instanceof Holds;
  }

  /** This, or else the next answer if this holds. */
  default Judgement or(Supplier<Judgement> next) {
    return holds() ? next.get() : this;
  }

  /** How it ends the run, if it does so at once. */
  default Optional<Outcome> outcome() {
    return switch (this) {
      case Violated violated -> Optional.of(violated.violation());
      case CannotJudge cannot -> Optional.of(cannot.why());
      case Holds _,Growing _,Undecided _,UndecidedUntilLimit _ -> Optional.empty();
    };
  }
}
