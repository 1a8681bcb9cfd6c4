package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scenario's {@code always} and {@code eventually}. */
class OwnChecksTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      count: {kind: Pod, atMost: 0}                                   | HELD
      count: {kind: Secret, exactly: 1}                               | HELD
      matches: {kind: Secret, metadata: {name: key}, type: Opaque}    | HELD
      count: {kind: Secret, exactly: 0}                               | FAILED
      count: {kind: Pod, atLeast: 1}                                  | FAILED
      matches: {kind: Secret, metadata: {name: key}, immutable: true} | FAILED
      count: {kind: Pod, atMost: 5}                                   | INCONCLUSIVE
      matches: {kind: Secret, metadata: {name: other}}                | INCONCLUSIVE
      """)
  void alwaysJudgesAKindThatNobodyWritesTo(String check, String verdict) {
    assertThat(Trial.main("Processes", "writes").and("setup: [{apiVersion: v1, kind: Secret, metadata: {name: key}}]")
        .and("always: [{" + check + "}]").and("faults: []").report(1)).startsWith(verdict);
  }

  @Test
  void aFinalizerCleansUp() {
    assertThat(Trial.reconciler("Reconcilers$Cleans").and("""
        setup: [manifests/greeting-crd.yaml]
        steps:
          - apply: manifests/hello.yaml
          - patch: {target: configmap/outside, merge: {data: {seen: "yes"}}}
          - patch: {target: greeting/hello, merge: {spec: {who: cluster}}}
          - delete: greeting/hello
        eventually: [{count: {kind: ConfigMap, exactly: 0}}, {count: {kind: Greeting, exactly: 0}}]
        """).report(15)).startsWith("HELD");
  }

  @Test
  void withNoBuiltInControllersPodsStayPending() {
    assertThat(Trial.main("Children", "rolls").and("""
        setup: [manifests/webapp-crd.yaml, manifests/shop.yaml]
        cluster: {controllers: false}
        eventually: [{count: {kind: Pod, phase: Pending, exactly: 5}}, {count: {kind: Node, exactly: 0}}]
        """).report(3)).startsWith("HELD");
  }
}
