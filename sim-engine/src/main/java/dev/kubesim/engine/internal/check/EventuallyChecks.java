package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import java.util.List;
import java.util.Optional;

/** The scenario's {@code eventually} checks, which must come to hold once the run has healed, and then stay so. */
final class EventuallyChecks implements Checker {
  private final WorldView world;
  private final Notes notes;
  private final List<UserCheck> checks;
  private boolean healed;
  private long decidedAtNanos = Long.MAX_VALUE;

  EventuallyChecks(WorldView world, Notes notes, List<UserCheck> checks) {
    this.world = world;
    this.notes = notes;
    this.checks = checks;
  }

  @Override
  public Scope scope() {
    return Scope.of();
  }

  @Override
  public Judgement whenHealed() {
    healed = true;
    return look();
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    return healed && checks.stream().anyMatch(check -> check.evaluator().isOutdatedBy(entry.event()))
        ? look()
        : Judgement.HOLDS;
  }

  /** Nothing is decided until all have held, without a break, for as long as it takes to settle. */
  private Judgement look() {
    if (checks.stream().noneMatch(UserCheck::isBlind)) {
      boolean hold = checks.stream().allMatch(check -> check.evaluator().problem().isEmpty());
      decidedAtNanos = hold ? Math.min(decidedAtNanos, world.nanos() + Activity.QUIET.toNanos()) : Long.MAX_VALUE;
    }
    return new Judgement.Undecided(decidedAtNanos);
  }

  @Override
  public Judgement atLimit() {
    return Judgement.first(checks, this::judge);
  }

  @Override
  public Judgement atEnd() {
    Judgement judgement = Judgement.first(checks, this::judge);
    checks.forEach(check -> check.noteJudged(notes));
    return judgement;
  }

  private Judgement judge(UserCheck check) {
    check.evaluator().noteSubject();
    Optional<String> problem = check.judge();
    return problem.isPresent()
        ? check.violated("", problem.get() + ", still, at " + Phrases.seconds(world.nanos()))
        : Judgement.HOLDS;
  }
}
