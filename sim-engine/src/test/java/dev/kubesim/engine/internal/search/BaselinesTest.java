package dev.kubesim.engine.internal.search;

import static dev.kubesim.engine.internal.run.TestRuns.failureOf;
import static dev.kubesim.engine.internal.run.TestRuns.judge;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.run.Widgets;
import dev.kubesim.engine.internal.run.Widgets.Flaw;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.Verdict;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class BaselinesTest {
  private static final String CREATES = "steps: [" + Widgets.CREATE + "]\n";
  /** Strikes once the first write after the first step has landed. */
  private static final Fault CRASH =
      new Fault.Crash(new Fault.Trigger(1, 1, Duration.ZERO), Fault.Moment.BEFORE_REPLY, 0, Duration.ofSeconds(1));

  @Test
  void workThatACrashLeftUndoneBreaksEndState() {
    Failure failure = failureOf(judge(Widgets.scenario(CREATES, Flaw.STATUS_FIRST), CRASH));

    assertThat(failure.check()).isEqualTo("end-state");
    assertThat(failure.expected()).isEqualTo("the number of ConfigMaps to end as with no faults: 2");
    assertThat(failure.found()).isEqualTo("0");
  }

  @Test
  void aControllerThatMakesUpForTheCrashHoldsAndHasBeenCompared() {
    RunResult result = judge(Widgets.scenario(CREATES), CRASH);

    assertThat(result.verdict()).isEqualTo(new Verdict.Held());
    assertThat(result.coverage().judged()).contains("end-state", "duplicate-children");
  }

  @Test
  void aDifferenceAfterStepsThatDidNotWaitIsOnlyAdvice() {
    String hasty = "steps: [" + Widgets.CREATE + ", {label: {target: widget/w, set: {a: b}}}]";

    RunResult result = judge(Widgets.scenario(hasty, Flaw.STATUS_FIRST), CRASH);

    assertThat(result.verdict()).isEqualTo(new Verdict.Held());
    assertThat(result.coverage().advice()).anyMatch(advice -> advice.startsWith("faults changed the end state"));
    assertThat(result.coverage().judged()).doesNotContain("end-state");
  }

  @Test
  void whatVariesWithNoFaultsProvesNothing() {
    assertThat(judge(Widgets.scenario(CREATES, Flaw.HEARTBEAT), CRASH).verdict()).isEqualTo(new Verdict.Held());
  }

  @Test
  void anIgnoredComparisonIsNeitherBrokenNorJudged() {
    RunResult result = judge(Widgets.scenario(CREATES + "ignore: [end-state]", Flaw.STATUS_FIRST), CRASH);

    assertThat(result.verdict()).isEqualTo(new Verdict.Held());
    assertThat(result.coverage().judged()).doesNotContain("end-state");
  }
}
