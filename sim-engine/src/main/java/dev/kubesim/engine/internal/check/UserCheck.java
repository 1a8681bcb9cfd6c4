package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.result.Miss;
import java.util.Optional;

/** One of a scenario's own checks over a run: whether it could see, whether it was judged, and how it breaks. */
public final class UserCheck {
  private final WorldView world;
  private final Evaluator evaluator;
  private boolean judged;
  /** A step may replace a CRD, so a field need only be known at some time. */
  private boolean fieldsWereKnown;

  UserCheck(WorldView world, Evaluator evaluator) {
    this.world = world;
    this.evaluator = evaluator;
  }

  Evaluator evaluator() {
    return evaluator;
  }

  boolean wasJudged() {
    return judged;
  }

  /** Whether it reads an object in a version that a conversion webhook has yet to give. */
  public boolean isBlind() {
    return !(evaluator instanceof ObjectEvaluator objects && objects.readsOnlyMetadata())
        && world.server().awaitsConversion(evaluator::problem);
  }

  /** Whether it can see, knows its kinds, and finds nothing wrong. */
  public boolean holds() {
    return !isBlind() && evaluator.problem().isEmpty() && evaluator.unknownKind().isEmpty();
  }

  /** What was found instead, if it does not hold. The check counts as judged from then on. */
  public Optional<String> judge() {
    judged = true;
    return evaluator.problem();
  }

  /** A step has waited for it, and seen it hold. */
  public void noteHeld() {
    evaluator.noteSubject();
    judged = true;
  }

  void noteIfFieldsAreKnown() {
    fieldsWereKnown |= evaluator.unknownKind().isEmpty() && evaluator.unknownField().isEmpty();
  }

  /** A kind or a field that the cluster lacks was misspelt, and must not pass for "none found". */
  public Judgement requireKnownNames() {
    Optional<String> kind = evaluator.unknownKind();
    if (kind.isPresent()) {
      return refused("this check is about \"" + kind.get() + "\", but the cluster has no such kind");
    }
    return requireKnownFields();
  }

  private Judgement requireKnownFields() {
    Optional<String> problem = fieldsWereKnown ? Optional.empty() : evaluator.unknownField();
    fieldsWereKnown = problem.isEmpty();
    return problem.isPresent() ? refused(problem.get()) : Judgement.HOLDS;
  }

  private Judgement refused(String problem) {
    return new Judgement.CannotJudge(new Outcome.Refused(evaluator.origin(), problem));
  }

  /** A check that cannot see has neither held nor been broken. */
  public Judgement requireSight() {
    if (!isBlind()) {
      return Judgement.HOLDS;
    }
    return new Judgement.CannotJudge(new Outcome.Unknown(this + " reads a version that no conversion webhook has given",
        Symptoms.lastFailedConversion(world)));
  }

  /** It is broken by this event. */
  Judgement violatedBy(Event event, String found) {
    return violated("", found, new Witness(Optional.of(event), evaluator.compared(), false));
  }

  /** It is broken, and no one write did it. {@code when} goes after what it expects. */
  public Judgement violated(String when, String found) {
    return violated(when, found, Witness.missing(evaluator.compared()));
  }

  private Judgement violated(String when, String found, Witness witness) {
    Judgement fields = requireKnownFields();
    if (!fields.holds()) {
      return fields;
    }
    if (evaluator.threw()) {
      return new Judgement.CannotJudge(new Outcome.Unknown(this + " could not be judged: " + found, ""));
    }
    return new Judgement.Violated(new Outcome.Broken(evaluator.name(), evaluator.expected() + when, found,
        evaluator.emptiness().map(Emptiness::reason).orElse(""), witness.event().isEmpty(), witness, Optional.empty()));
  }

  /** At the end of a run: notes whether it could have broken. */
  void noteJudged(Notes notes) {
    Miss miss = evaluator.emptiness().map(this::missOf).orElse(Miss.NONE);
    notes.note(toString(), miss);
    if (judged && miss.weight() != Miss.Weight.CHECK_IS_EMPTY) {
      notes.judged(evaluator.name());
    }
  }

  private Miss missOf(Emptiness empty) {
    return empty.isFair()
        ? Miss.warning(this + " held only because " + empty.reason())
        : new Miss(Miss.Weight.CHECK_IS_EMPTY, this + " never had an object to judge: " + empty.reason(), "");
  }

  @Override
  public String toString() {
    return "the check \"" + evaluator.name() + "\" at " + evaluator.origin();
  }
}
