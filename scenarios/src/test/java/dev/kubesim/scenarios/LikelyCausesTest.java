package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.scenario.Scenario;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What a report says when one of the scenario's own checks breaks. */
class LikelyCausesTest {
  private static final String HELLO = "setup: [manifests/greeting-crd.yaml, manifests/hello.yaml]\nfaults: []";
  private static final String GONE = "eventually: [{count: {kind: Greeting, exactly: 0}}]";

  @Test
  void retriesThatFailAlikeAreOneLineAndTheLikelyCause() {
    assertThat(Trial.reconciler("Failures").with("env: {FAILURE: throws}").and(HELLO).and(Trial.DONE)
        .and("steps: [{settle: }, {patch: {target: greeting/hello, merge: {spec: {who: nobody}}}}]").report(1))
        .containsOnlyOnce("fails, 6 times: IllegalArgumentException")
        .containsPattern("Likely cause: .* failed with IllegalArgumentException: nobody .* \\(Failures.java:\\d+\\)");
  }

  @Test
  void aNamesakeThatTheSdkSkipsIsBlamedOnIt() {
    assertThat(Trial.reconciler("Habits").with("env: {HABIT: waits}").and("""
        setup: [manifests/greeting-crd.yaml, manifests/hello.yaml]
        cluster: {controllers: false}
        faults: [watchExpiry]
        steps: [{settle: }, {delete: greeting/hello}, {apply: manifests/hello.yaml}]
        eventually: [{matches: {kind: Greeting, status: {message: Hello}}}]
        """).report(30)).containsPattern("known bug of Java Operator SDK 5.2.3 .* compares only generations");
  }

  @Test
  void aNamesakeThatOvertakesACleanUpIsBlamedOnTheSdk() {
    Scenario scenario = Trial.reconciler("Reconcilers$Ripens").and("""
        setup: [manifests/greeting-crd.yaml, manifests/hello.yaml]
        cluster: {controllers: false}
        steps: [{settle: }, {delete: greeting/hello}, {apply: manifests/hello.yaml}]
        eventually: [{matches: {kind: ConfigMap, metadata: {name: outside}}}]
        """).scenario();
    List<PlannedStep> atOnce =
        IntStream.range(0, 3).mapToObj(step -> new PlannedStep(step, List.of(), new Gap(Duration.ZERO, 0))).toList();

    assertThat(
        LongStream.range(0, 200).mapToObj(seed -> Samples.SEARCH.run(scenario, new Plan(seed, atOnce, List.of())))
            .filter(result -> !result.failures().isEmpty()).findFirst().map(Samples::report).orElseThrow())
        .containsPattern("known bug of Java Operator SDK 5.2.3 .* can lose its next reconcile");
  }

  @Test
  void aFinalizerThatStaysIsNamed() {
    assertThat(Trial.reconciler("Reconcilers$Clings").and(HELLO).and("steps: [{settle: {}}, {delete: greeting/hello}]")
        .and(Trial.DONE).report(1)).contains("still has the finalizer greetings.example.com/finalizer");
  }

  @Test
  void anApplyThatBringsBackADeletedObjectIsNamed() throws IOException {
    assertThat(Trial.reconciler("Reconcilers$Cleans").and(Trial.optionalSpec()).and("""
        steps: [{apply: manifests/hello.yaml}, {delete: greeting/hello}]
        faults: [watchDelay]
        """).and(GONE).report(50)).contains("a server-side apply brought back Greeting hello");
  }
}
