package dev.kubesim.engine.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.check.Checker;
import dev.kubesim.engine.internal.check.Judgement;
import dev.kubesim.engine.internal.check.Scope;
import dev.kubesim.engine.internal.check.Sight;
import dev.kubesim.engine.internal.check.Violation;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.trace.Witness;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.internal.world.World;
import dev.kubesim.engine.scenario.BuiltinCheck;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RefereeTest {
  private static final Outcome.Broken FIGHT = Violation.of(BuiltinCheck.FIELD_FIGHT, "peace", "a fight", Witness.NONE);
  private static final Outcome.Broken LOOP = Violation.of(BuiltinCheck.SETTLES, "rest", "a loop", Witness.NONE);

  private World world = World.of(Widgets.scenario(""), TestRuns.SEED);

  /** Gives the same answer to an event and to a settled cluster, until it is told another. */
  private static final class Scripted implements Checker {
    private final Scope scope;
    Judgement answer;

    Scripted(Scope scope, Judgement answer) {
      this.scope = scope;
      this.answer = answer;
    }

    @Override
    public Scope scope() {
      return scope;
    }

    @Override
    public Judgement observe(Trace.Entry entry) {
      return answer;
    }

    @Override
    public Judgement whenSettled() {
      return answer;
    }
  }

  @Test
  void theFirstOfSeveralViolationsIsTheOutcome() {
    referee(answering(new Judgement.Violated(FIGHT)), answering(new Judgement.Violated(LOOP)));

    happen();

    assertThat(world.ending().outcome()).contains(FIGHT);
  }

  @Test
  void aGrowingViolationKeepsTheOutcomeAndEndsWithItsLatestWords() {
    Scripted growing = answering(new Judgement.Growing(FIGHT, Duration.ofSeconds(1).toNanos()));
    referee(growing, answering(new Judgement.Violated(LOOP)));

    happen();
    assertThat(world.ending().isOver()).isFalse();

    growing.answer = new Judgement.Growing(FIGHT.withDetails("worse"), Duration.ofSeconds(1).toNanos());
    happen();
    world.loop().runFor(Duration.ofSeconds(1));
    assertThat(world.ending().outcome()).contains(FIGHT.withDetails("worse"));
  }

  @Test
  void aLaterUndecidedReplacesAnEarlierOneOfTheSameCheck() {
    Scripted waiting = answering(new Judgement.Undecided(Long.MAX_VALUE));
    Referee referee = referee(waiting, answering(new Judgement.Undecided(5)));

    happen();
    assertThat(referee.undecidedUntilNanos()).isEqualTo(Long.MAX_VALUE);

    waiting.answer = new Judgement.Undecided(3);
    happen();
    assertThat(referee.undecidedUntilNanos()).isEqualTo(5);
  }

  @Test
  void onlyWhatWasWrongWhenSettledAndStillIsBreaksAtTheLimit() {
    Scripted mended = answering(new Judgement.UndecidedUntilLimit(LOOP));
    Scripted late = answering(Judgement.HOLDS);
    Referee referee = referee(mended, late, answering(new Judgement.UndecidedUntilLimit(FIGHT)));

    assertThat(referee.allHoldNow()).isFalse();
    assertThat(world.ending().isOver()).isFalse();

    mended.answer = Judgement.HOLDS;
    late.answer = new Judgement.UndecidedUntilLimit(LOOP);
    referee.judgeAtLimit();
    assertThat(world.ending().outcome()).contains(FIGHT);
  }

  @Test
  void ignoringOneCheckOfACheckerLeavesItsOthers() {
    world = World.of(Widgets.scenario("ignore: [settles]"), TestRuns.SEED);
    Scripted both =
        new Scripted(Scope.of(BuiltinCheck.SETTLES, BuiltinCheck.FIELD_FIGHT), new Judgement.Violated(LOOP));
    Referee referee = referee(both);

    assertThat(referee.allHoldNow()).isTrue();

    both.answer = new Judgement.Violated(FIGHT);
    happen();
    assertThat(world.ending().outcome()).contains(FIGHT);
  }

  @Test
  void aCheckIsLeftOutOfARunThatCannotShowWhatItNeeds() {
    world = World.of(TestRuns.scenario("controllers: [{builtin: job}]"), TestRuns.SEED);

    Referee referee = referee(new Scripted(Scope.of().needing(Sight.USERS_CONTROLLER), new Judgement.Violated(FIGHT)));

    assertThat(referee.allHoldNow()).isTrue();
  }

  private static Scripted answering(Judgement answer) {
    return new Scripted(Scope.of(), answer);
  }

  private Referee referee(Checker... checkers) {
    Referee referee = new Referee(world, List.of(checkers));
    world.trace().subscribe(referee);
    return referee;
  }

  private void happen() {
    world.trace().add(new Event.Stepped("does something", List.of()));
  }
}
