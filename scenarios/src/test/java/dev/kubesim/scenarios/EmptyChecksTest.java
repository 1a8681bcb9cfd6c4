package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.scenario.BadScenarioException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A check that could not have failed has not held, and a part of a scenario that had no effect is named. */
class EmptyChecksTest {
  private static final Trial SHOP = Trial.steps("[{settle: }]");

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      count: {kind: Pod, selector: ap=shop, exactly: 0}        | "ap=shop" matched no Pod; the nearest is "app=shop"
      count: {kind: Pod, selector: app=shpo, atMost: 9}        | "app=shpo" matched no Pod; the nearest is "app=shop"
      count: {kind: Pod, namespace: defualt, exactly: 0}       | "defualt" never existed; the nearest is "default"
      count: {kind: Pod, namespace: kube-public, atMost: 9}    | "kube-public", only in default
      count: {kind: Pod, owner: shpo, exactly: 0}              | "shpo" never existed; the nearest is "shop"
      count: {kind: Pod, owner: sts/shop, atMost: 9}           | the nearest is "deployment/shop"
      count: {kind: Job, atMost: 9}                            | there was never a Job
      cel: "jobs.all(j, j.spec.parallelism == 9)"              | "jobs" never had an item
      cel: "size(jobs) <= 9"                                   | "jobs" never had an item
      cel: {each: pod, rule: "owned.all(o, o.kind == 'None')"} | "owned" never had an item
      """)
  void aCheckWithNothingToJudgeIsInconclusive(String check, String says) {
    for (Trial trial : List.of(SHOP.and("always: [{" + check + "}]"), SHOP.and("eventually: [{" + check + "}]"),
        Trial.steps("[{settle: }, {expect: {" + check + "}}]"))) {
      assertThat(trial.report(1)).startsWith("INCONCLUSIVE").contains(says);
    }
  }

  @Test
  void thatThereIsNeverASecretIsAFairCheck() {
    assertThat(SHOP.and("""
        always:
          - count: {kind: Secret, exactly: 0}
          - cel: size(secrets) == 0
          - count: {kind: Pod, phase: Failed, atMost: 1}
          - cel: "pods.all(p, !has(p.metadata.labels.anything) && p.spec.containers[0].image != '')"
        """).report(1)).startsWith("HELD").doesNotContain("warning");
  }

  @Test
  void aValueThatNeverCameIsFairButNamed() {
    assertThat(SHOP.and("always: [{count: {kind: Pod, selector: app=shop2, exactly: 0}}]").report(1)).startsWith("HELD")
        .containsPattern("warning: .* held only because .*\"app=shop2\".*the nearest is \"app=shop\"");
    assertThat(SHOP.and("always: [{cel: \"!secrets.exists(s, s.metadata.name == 'root')\"}]").report(1))
        .startsWith("HELD")
        .contains("held only because \"secrets\" never had an item");
  }

  @Test
  void aDeploymentOwnsThePodsOfItsReplicaSets() {
    assertThat(SHOP.and("always: [{count: {kind: Pod, namespace: '*', owner: deploy/shop, atMost: 1}}]").report(1))
        .startsWith("FAILED").contains("at most 1 Pods owned by deploy/shop");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|',
      textBlock = """
          matches: {kind: Deployment, status: {replcas: null}} | status.replcas; the nearest is "replicas"
          matches: {kind: Pod, spec: {containers: [{imge: shop}]}} | spec.containers.imge; the nearest is "image"
          count: {kind: Deployment, phase: Failed, exactly: 0} | status.phase
          cel: {each: pod, rule: "!has(self.status.phaze)"} | status.phaze; the nearest is "phase"
          cel: "pods.filter(p, true).all(p, !p.?spec.?nodeNmae.hasValue())" | spec.nodeNmae; the nearest is "nodeName"
          """)
  void aFieldThatTheSchemaLacksIsRefused(String check, String says) {
    assertThatThrownBy(() -> SHOP.and("eventually: [{" + check + "}]").report(1))
        .isInstanceOf(BadScenarioException.class).hasMessageContaining("has no field " + says);
  }

  @Test
  void aPodRuleThatFitsNothingIsNamed() {
    assertThat(SHOP.and("cluster: {pods: [{image: 'shpo:*', neverReady: true}, {selector: app=shpo}, {image: '*'}]}")
        .report(1))
        .containsPattern("cluster.pods.0. never applied: .*\"shpo:.\"; the nearest is \"shop:")
        .containsPattern("cluster.pods.1. never applied: .*the nearest is \"app=shop\"").doesNotContain("pods[2]");
  }

  @Test
  void anObjectThatNoControllerSawIsNamedAndSoIsASearchWithNoFault() {
    assertThat(Trial.main("Failures", "writes").and("""
        setup: [manifests/greeting-crd.yaml]
        steps: [{apply: manifests/hello.yaml}, {apply: {manifests: manifests/hello.yaml, namespace: kube-public}}]
        """).report(1)).startsWith("HELD")
        .contains("no controller ever saw Greeting kube-public/hello", "no fault fired")
        .doesNotContain("default/hello");
  }
}
