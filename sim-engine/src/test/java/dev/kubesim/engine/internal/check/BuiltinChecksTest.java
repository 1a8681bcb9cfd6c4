package dev.kubesim.engine.internal.check;

import static dev.kubesim.engine.internal.run.TestRuns.run;
import static dev.kubesim.engine.internal.run.TestRuns.violationOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.run.KitHost;
import dev.kubesim.engine.internal.run.Run;
import dev.kubesim.engine.internal.run.RunOptions;
import dev.kubesim.engine.internal.run.TestRuns;
import dev.kubesim.engine.internal.run.Widgets;
import dev.kubesim.engine.internal.run.Widgets.Flaw;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.trace.Trace;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.Miss;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** Each check breaks on a controller with its flaw, and its witness says where to look. */
class BuiltinChecksTest {
  private static final String CREATES = "steps: [" + Widgets.CREATE + "]\n";
  private static final String SCALES = "steps: [" + Widgets.CREATE + ", {scale: {target: widget/w, replicas: 3}}]\n";
  /** Holds back the children's events while the controller reconciles twice. */
  private static final String HOLDS_CHILDREN = "steps: [{holdWatch: ConfigMap}, " + Widgets.CREATE + "]\n";

  @Test
  void expectationsBreaksAtTheFirstCreateTooManyAndSaysHowFarItWent() {
    Outcome.Broken violation = violationOf(run(Widgets.scenario(HOLDS_CHILDREN, Flaw.COUNTS_ITS_CACHE)));

    assertThat(violation.check()).isEqualTo("expectations");
    assertThat(violation.found()).startsWith("4;");
    assertThat(violation.witness().event().orElseThrow().revisions()).singleElement().satisfies(revision -> {
      assertThat(violation.found()).contains("(rv " + revision.number() + ")");
      assertThat(violation.witness().compared().getFirst().isCountChangedBy(revision)).isTrue();
    });
    assertThat(violation.witness().compared().getLast().fields()).containsExactly("spec.replicas");
  }

  @Test
  void expectationsIsTheVerdictThoughTheScenariosCheckBreaksAtTheSameWrite() {
    String atMost = "always: [{count: {kind: ConfigMap, owner: w, atMost: 2}}]\n";

    assertThat(violationOf(run(Widgets.scenario(HOLDS_CHILDREN + atMost, Flaw.COUNTS_ITS_CACHE))).check())
        .isEqualTo("expectations");
    assertThat(
        violationOf(run(Widgets.scenario(HOLDS_CHILDREN + atMost + "ignore: [expectations]", Flaw.COUNTS_ITS_CACHE)))
            .check())
        .isEqualTo("always[0].count");
  }

  @Test
  void fixedNamesSurviveTheSameStaleCache() {
    assertThat(run(Widgets.scenario(HOLDS_CHILDREN)).outcome()).isEqualTo(new Outcome.Held());
  }

  @Test
  void anObservedGenerationThatIsAheadBreaksAtItsWrite() {
    Outcome.Broken violation = violationOf(run(Widgets.scenario(CREATES, Flaw.RUNS_AHEAD)));

    assertThat(violation.check()).isEqualTo("observed-generation");
    assertThat(violation.witness().event()).get().isInstanceOfSatisfying(Event.Served.class,
        write -> assertThat(write.uri()).contains("/widgets/w/status"));
  }

  @Test
  void anObservedGenerationThatStaysBehindIsAWriteThatNeverCame() {
    Outcome.Broken violation = violationOf(run(Widgets.scenario(SCALES, Flaw.IGNORES_EDITS)));

    assertThat(violation.check()).isEqualTo("observed-generation");
    assertThat(violation.witness().event()).isEmpty();
    assertThat(violation.witness().compared().getFirst().fields()).contains("status.observedGeneration");
  }

  @Test
  void aFinalizerThatIsNeverRemovedBreaksDeletionFinishes() {
    Outcome.Broken violation = violationOf(run(Widgets.scenario(
        "steps: [" + Widgets.CREATE + ", {delete: {target: widget/w, noWait: true}}]\nignore: [observed-generation]",
        Flaw.KEEPS_FINALIZER)));

    assertThat(violation.check()).isEqualTo("deletion-finishes");
    assertThat(violation.witness().compared().getFirst().covers(".metadata.finalizers[]")).isTrue();
  }

  @Test
  void aStuckDeletionIsExcusedOnlyByACheckThatNeedsTheObject() {
    String spec = "steps: [" + Widgets.CREATE + ", " + Widgets.CREATE.replace("name: w", "name: other")
        + ", {delete: {target: widget/w, noWait: true}}]\nignore: [observed-generation]\n";
    String anyWidget = "eventually: [{matches: {kind: Widget, spec: {replicas: 2}}}]";
    String thatWidget = "eventually: [{matches: {kind: Widget, metadata: {name: w}}}]";

    assertThat(violationOf(run(Widgets.scenario(spec + anyWidget, Flaw.KEEPS_FINALIZER))).check())
        .isEqualTo("deletion-finishes");
    assertThat(run(Widgets.scenario(spec + thatWidget, Flaw.KEEPS_FINALIZER)).outcome()).isEqualTo(new Outcome.Held());
  }

  @Test
  void deletionFinishesHasNotHeldWhereAnotherFinalizerKeptItSilent() {
    Run run = run(Widgets.scenario("steps: [" + Widgets.CREATE
        + ", {create: {apiVersion: v1, kind: ConfigMap, metadata: {name: kept, finalizers: [other.example/keep]}}}"
        + ", {delete: {target: configmap/kept, noWait: true}}, {delete: {target: widget/w, noWait: true}}]\n"
        + "ignore: [observed-generation]", Flaw.KEEPS_FINALIZER));

    assertThat(run.outcome()).isEqualTo(new Outcome.Held());
    assertThat(run.world().notes().judged()).doesNotContain("deletion-finishes");
  }

  @Test
  void twoControllersThatUndoEachOtherBreakFieldFight() {
    Outcome.Broken violation = violationOf(run(Widgets
        .withControllers(Widgets.entry("one", Flaw.INSISTS) + ", " + Widgets.entry("other", Flaw.INSISTS), CREATES)));

    assertThat(violation.check()).isEqualTo("field-fight");
    assertThat(violation.witness().compared().getFirst().fields()).containsExactly(".status.note");
  }

  @Test
  void aReconcileThatKeepsFailingBreaksRecoversUnlessThatIsExpected() {
    String spec = SCALES + "ignore: [observed-generation]\n";

    assertThat(violationOf(run(Widgets.scenario(spec, Flaw.FAILS_WHEN_LARGE))).check()).isEqualTo("recovers");
    assertThat(run(Widgets.scenario(spec + "expectFailing: [widget/w]", Flaw.FAILS_WHEN_LARGE)).outcome())
        .isEqualTo(new Outcome.Held());
  }

  @Test
  void aRefusalThatComesAfterACrashIsNotHeldAgainstTheDead() {
    Scenario scenario = Widgets.scenario(CREATES, Flaw.MISNAMES_AT_FIRST);
    Plan plan = TestRuns.plan(scenario,
        new Fault.Crash(new Fault.Trigger(1, 1, Duration.ZERO), Fault.Moment.AFTER_REPLY, 0, Duration.ofMinutes(1)));
    int refusedLate = 0;
    for (long seed = 0; seed < 40; seed++) {
      Run run = Run.execute(scenario, KitHost.factory(), new Plan(seed, plan.plannedSteps(), plan.faults()),
          RunOptions.USUAL);
      boolean late = run.world().trace().entries().stream().map(Trace.Entry::event)
          .dropWhile(event -> !(event instanceof Event.Ended))
          .anyMatch(event -> event instanceof Event.Served served && served.code() == 422);
      refusedLate += late ? 1 : 0;

      assertThat(run.outcome()).isEqualTo(new Outcome.Held());
    }
    assertThat(refusedLate).isPositive();
  }

  @Test
  void aControllerThatNeverWorksIsNotedEvenWhereRecoversIsIgnored() {
    Run run = run(
        Widgets.scenario(CREATES.replace("replicas: 2", "replicas: 3") + "ignore: [recovers]", Flaw.FAILS_WHEN_LARGE));

    assertThat(Miss.worst(run.world().notes().misses().values()).weight())
        .isEqualTo(Miss.Weight.CONTROLLER_NEVER_WORKED);
    assertThat(run.world().notes().judged()).doesNotContain("recovers");
  }

  @Test
  void aBudgetIsJudgedOnceTheRunHasSettled() {
    assertThat(violationOf(run(Widgets.scenario(CREATES + "budgets: {writes: 1}"))).expected())
        .isEqualTo("writes of at most 1 in a run");
  }
}
