package dev.kubesim.engine.internal.check;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Notes;
import dev.kubesim.engine.internal.world.WorldView;
import dev.kubesim.engine.scenario.Step;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The scenario's {@code always} checks, which hold after every write from the end of set-up. */
public final class AlwaysChecks implements Checker {
  private final WorldView world;
  private final Notes notes;
  private final List<UserCheck> checks;
  private final Set<String> off = new HashSet<>();
  private boolean settingUp = true;

  /** A check that {@code steps} first turn on is off until then. */
  AlwaysChecks(WorldView world, Notes notes, List<UserCheck> checks, List<Step> steps) {
    this.world = world;
    this.notes = notes;
    this.checks = checks;
    for (Step step : steps.reversed()) {
      if (step instanceof Step.Enable enable) {
        off.add(enable.check());
      } else if (step instanceof Step.Disable disable) {
        off.remove(disable.check());
      }
    }
  }

  @Override
  public Scope scope() {
    return Scope.of();
  }

  @Override
  public Judgement whenSetUp() {
    settingUp = false;
    for (UserCheck check : checks) {
      check.evaluator().noteSubject();
      check.noteIfFieldsAreKnown();
    }
    return Judgement.HOLDS;
  }

  @Override
  public Judgement observe(Trace.Entry entry) {
    if (settingUp) {
      return Judgement.HOLDS;
    }
    for (UserCheck check : checks) {
      if (check.evaluator().isOutdatedBy(entry.event()) && applies(check) && !check.isBlind()) {
        Optional<String> problem = check.judge();
        if (problem.isPresent()) {
          return check.violatedBy(entry.event(),
              problem.get() + " " + Phrases.at(entry.nanos(), world.server().resourceVersion()));
        }
      }
    }
    return Judgement.HOLDS;
  }

  public void turnOff(String name) {
    off.add(name);
  }

  /** The check is judged at once. */
  public Judgement turnOn(String name) {
    off.remove(name);
    return Judgement.first(checks,
        check -> check.evaluator().name().equals(name)
            ? judgeAsItStands(check, " at " + Phrases.seconds(world.nanos()))
            : Judgement.HOLDS);
  }

  /** Judges those whose objects have stayed as set-up left them. */
  @Override
  public Judgement atEnd() {
    Judgement judgement =
        Judgement.first(checks, check -> check.wasJudged() ? Judgement.HOLDS : judgeAsItStands(check, ", throughout"));
    checks.forEach(check -> check.noteJudged(notes));
    return judgement;
  }

  private Judgement judgeAsItStands(UserCheck check, String when) {
    Optional<String> problem = applies(check) && !check.isBlind() ? check.judge() : Optional.empty();
    return problem.isPresent() ? check.violated("", problem.get() + when) : Judgement.HOLDS;
  }

  private boolean applies(UserCheck check) {
    return check.evaluator().noteSubject() && !off.contains(check.evaluator().name());
  }
}
