package dev.kubesim.engine.internal.run;

import static dev.kubesim.engine.internal.run.TestRuns.events;
import static dev.kubesim.engine.internal.run.TestRuns.plan;
import static dev.kubesim.engine.internal.run.TestRuns.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.check.Activity;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.internal.world.Outcome;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class RunTest {
  private static final String SCALES = "steps: [" + Widgets.CREATE + ", {scale: {target: widget/w, replicas: 3}}]\n";

  @Test
  void aCorrectControllerHoldsAndItsChecksAreJudged() {
    Run run = run(Widgets.scenario(SCALES + "eventually: [{count: {kind: ConfigMap, owner: w, exactly: 3}}]"));

    assertThat(run.outcome()).isEqualTo(new Outcome.Held());
    assertThat(run.world().notes().judged())
        .contains("eventually[0].count", "settles", "cache-converges", "expectations", "observed-generation")
        .doesNotContain("deadlock", "uncaught-exception");
  }

  @Test
  void aBuiltInControllerRunsWithTheRestOfTheCluster() {
    Run run = run(TestRuns.scenario("""
        controllers: [{builtin: replicaset}]
        steps:
          - create:
              apiVersion: apps/v1
              kind: ReplicaSet
              metadata: {name: shop}
              spec:
                replicas: 2
                selector: {matchLabels: {app: shop}}
                template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: app, image: shop}]}}
        eventually: [{count: {kind: Pod, phase: Running, exactly: 2}}]
        """));

    assertThat(run.outcome()).isEqualTo(new Outcome.Held());
    assertThat(run.world().notes().judged()).contains("replicaset-overshoot", "status-counts");
  }

  @Test
  void onePlanGivesOneDigestAndAnotherSeedAnother() {
    Scenario scenario = Widgets.scenario(SCALES);
    Plan reseeded = new Plan(TestRuns.SEED + 1, plan(scenario).plannedSteps(), List.of());

    String digest = run(scenario).world().trace().digest();

    assertThat(run(scenario).world().trace().digest()).isEqualTo(digest);
    assertThat(Run.execute(scenario, KitHost.factory(), reseeded, RunOptions.USUAL).world().trace().digest())
        .isNotEqualTo(digest);
  }

  @Test
  void aCrashedControllerIsBackBeforeTheRunIsJudged() {
    Duration downtime = Duration.ofMinutes(3);
    Fault crash = new Fault.Crash(new Fault.Trigger(1, 1, Duration.ZERO), Fault.Moment.BEFORE_REPLY, 0, downtime);

    Run run = run(Widgets.scenario(SCALES + "eventually: [{count: {kind: ConfigMap, owner: w, exactly: 3}}]"), crash);

    assertThat(run.outcome()).isEqualTo(new Outcome.Held());
    assertThat(events(run, Event.Started.class)).hasSize(2);
    assertThat(run.world().nanos()).isGreaterThan(downtime.plus(Activity.QUIET).toNanos());
  }

  @Test
  void aStepThatIsRefusedEndsTheRunAndNoLaterOneIsTaken() {
    Run run = run(Widgets.scenario("steps: [{scale: {target: widget/nobody, replicas: 3}}, " + Widgets.CREATE + "]"));

    assertThat(run.outcome()).isInstanceOfSatisfying(Outcome.Refused.class,
        refused -> assertThat(refused.problem()).contains("widget/nobody does not exist"));
    assertThat(run.world().server().objects(Widgets.WIDGETS)).isEmpty();
  }

  @Test
  void aRunCanBeStoppedAtAnEvent() {
    Scenario scenario = Widgets.scenario(SCALES);

    Run run = Run.execute(scenario, KitHost.factory(), plan(scenario), RunOptions.USUAL.stoppingAt(7));

    assertThat(run.world().trace().entries()).hasSize(7);
    assertThat(run.world().trace().entries().getLast().fingerprint())
        .isEqualTo(run(scenario).world().trace().entries().get(6).fingerprint());
  }
}
