package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Habits that are advised against, and things that look like bugs but are not. */
class AdviceTest {
  private static final String SETTLED = "steps: [{apply: manifests/hello.yaml}, {settle: }, "
      + "{patch: {target: greeting/hello, merge: {spec: {who: cluster}}}}";

  private static Trial habit(String name) {
    return Trial.reconciler("Habits").with("env: {HABIT: " + name + "}")
        .and("setup: [manifests/greeting-crd.yaml]\ncluster: {controllers: false}");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      polls            | reads configmaps from the API server when nothing has changed
      polls            | writes greetings/status when nothing has changed
      updates-twice    | conflicts with its own writes to configmaps
      resends          | by sending the same resourceVersion again
      informs          | starts an informer during a reconcile
      orphans          | creates configmaps with no owner
      sloppy-condition | a condition Ready whose status is not True, False or Unknown
      sloppy-condition | moves the lastTransitionTime of Service's condition Ready without a transition
      """)
  void aHabitIsAdvisedAndHolds(String habit, String advice) {
    assertThat(habit(habit).and(SETTLED + "]").and("faults: []").report(1)).startsWith("HELD")
        .containsPattern("advice: habits .*" + advice);
  }

  @Test
  void callingOutOnEveryResyncIsAdvised() {
    assertThat(
        Samples.report(Samples.SEARCH.run(ScenarioFiles.read(Path.of("catalogue/advised/bucket-on-resync.yaml")), 1)))
        .contains("advice: bucket-reconciler calls buckets.find when nothing has changed");
    assertThat(
        Samples.SEARCH.run(ScenarioFiles.read(Path.of("catalogue/fixed/bucket-twice.yaml")), 20).coverage().advice())
        .isEmpty();
  }

  @Test
  void waitingForALoadBalancerIsNamedWithTheStepThatEndsIt() {
    Trial trial =
        Trial.reconciler("Exposer").and("setup: [manifests/greeting-crd.yaml, manifests/hello.yaml]\nfaults: []");
    String step =
        "keepPatched: {kind: Service, merge: {status: {loadBalancer: {ingress: [{hostname: example.test}]}}}}";

    assertThat(trial.report(1)).startsWith("HELD").contains("whose Service has no address", step);
    assertThat(trial.and("steps: [{" + step + "}]").and(Trial.DONE).report(1)).startsWith("HELD")
        .doesNotContain("no address");
  }

  @Test
  void whatVariesWithNoFaultsIsMasked() {
    assertThat(habit("varies").and(SETTLED + "]").report(30)).startsWith("HELD")
        .containsPattern("checks held .*end-state");
  }

  @Test
  void anInformerThatFabric8StartsToWaitIsNotAdvisedAgainst() {
    assertThat(habit("waits").and(SETTLED + "]").and("faults: []").report(1)).startsWith("HELD")
        .doesNotContain("advice");
  }

  @Test
  void workThatOnlyAResyncGotGoingIsAdvisedButAHeartbeatIsNot() {
    String hello =
        "setup: [manifests/greeting-crd.yaml, manifests/hello.yaml]\nfaults: []\ncluster: {controllers: false}\n";
    String permit = "steps: [{wait: 5s}, {apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: permit}}}]";
    for (Trial trial : List.of(Trial.main("Resyncs"), Trial.reconciler("Resyncs"))) {
      assertThat(trial.and(hello + permit).report(1)).contains("left a write to ConfigMaps undone until a resync");
      assertThat(trial.and(hello).report(1)).startsWith("HELD").doesNotContain("resync,");
    }
  }

  @Test
  void whatAnyExtraReconcileChangesIsMaskedButWhatARestartLosesIsNot() {
    assertThat(habit("says-what-it-did").and(SETTLED + "]\nfaults: [crash]").report(12)).startsWith("HELD")
        .containsPattern("checks held .*end-state");
    assertThat(habit("forgets").and(SETTLED + "]\nfaults: [crash]").report(12))
        .startsWith("FAILED trial: check \"end-state\"").contains("Who are you?");
  }

  @Test
  void aConflictLeavesNothingBehind() {
    assertThat(habit("hashes-metadata").and(SETTLED + "]\nfaults: [conflict]").report(8)).startsWith("HELD")
        .contains("faults fired    conflict");
  }

  @Test
  void aChildThatIsKeptOnPurposeIsNoLeak() {
    assertThat(habit("orphans").and(SETTLED + ", {settle: }, {delete: greeting/hello}]").report(20)).startsWith("HELD");
  }

  @Test
  void aDifferentEndIsOnlyAdviceUnlessEveryStepSettled() {
    assertThat(new Trial("main: dev.kubesim.samples.catalogue.StatusFirst", "").and("""
        setup: [manifests/greeting-crd.yaml]
        steps: [{apply: manifests/hello.yaml}, {patch: {target: greeting/hello, merge: {spec: {who: cluster}}}}]
        faults: [crash]
        """).report(20)).startsWith("HELD").contains("advice: faults changed the end state");
  }

  @Test
  void somebodyElsesFinalizerIsNotTheControllersDeletion() {
    assertThat(Trial.reconciler("Reconcilers$Cleans")
        .and(
            """
                setup: [manifests/greeting-crd.yaml]
                steps:
                  - apply: manifests/hello.yaml
                  - patch: {target: greeting/hello, merge: {metadata: {finalizers: [a.io/b]}}}
                  - settle: {}
                  - delete: greeting/hello
                """)
        .report(3)).startsWith("HELD");
  }

  @Test
  void podsPastTheCountOnceSettledAreDuplicates() {
    assertThat(Trial.main("Children", "has-two-roles").and("""
        setup: [manifests/webapp-crd.yaml, manifests/shop.yaml]
        steps: [{settle: {}}, {scale: {target: webapp/shop, replicas: 2}}]
        """).report(1)).startsWith("FAILED trial: check \"duplicate-children\"").contains("at most 2 Pods of WebApp");
  }

  @Test
  void aChildThatTheCollectorCannotReachIsALeak() {
    assertThat(Trial.reconciler("Habits").with("env: {HABIT: owns-a-namespace}")
        .and("setup: [manifests/greeting-crd.yaml]\n" + SETTLED + ", {settle: }, {delete: greeting/hello}]").report(1))
        .startsWith("FAILED trial: check \"leaked-children\"").contains("Namespace hello to go with its owner");
  }
}
