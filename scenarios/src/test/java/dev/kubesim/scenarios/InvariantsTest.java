package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each replica-count invariant is seen to fail. The files in {@code builtin} show them holding. */
class InvariantsTest {
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      apps  | ReplicaSet            | replicaset-overshoot | at most 5 Pods of ReplicaSet default/shop
      ""    | ReplicationController | replicaset-overshoot | at most 4 Pods of ReplicationController default/shop
      apps  | StatefulSet           | statefulset-ordinals | at most 1 Pod of StatefulSet default/shop with ordinal
      apps  | DaemonSet             | daemonset-per-node   | at most 1 Pod of DaemonSet default/shop on node-
      batch | Job                   | job-parallelism      | at most 3 Pods of Job default/shop
      """)
  void aControllerWithNoExpectationsMakesTooManyPods(String group, String kind, String check, String expected) {
    assertThat(counter(group, kind).and("ignore: [expectations, status-counts]").report(50))
        .startsWith("FAILED trial: check \"" + check + "\"").contains(expected, "<- stale");
  }

  @Test
  void aStatusThatIsLeftBehindIsCaught() {
    assertThat(counter("apps", "ReplicaSet").and("ignore: [expectations, replicaset-overshoot]").report(5))
        .startsWith("FAILED trial: check \"status-counts\"").contains("status.replicas of ReplicaSet default/shop");
  }

  @ParameterizedTest
  @CsvSource({"up, to ask for at most 5 Pods", "down, to keep 3 Pods available"})
  void aRolloutInOneLeapLeavesItsBounds(String first, String expected) {
    assertThat(Trial.kit("HastyRollout", first).and("""
        cluster: {without: [deployment]}
        faults: []
        steps:
          - apply: manifests/shop-deployment.yaml
          - settle: {}
          - setImage: {target: deployment/shop, images: {web: "shop:2"}}
        """).report(1)).startsWith("FAILED trial: check \"rollout-bounds\"").contains(expected);
  }

  @Test
  void anExceptionEndsAKitControllersProcess() {
    assertThat(Trial.kit("CacheCounter").report(1)).startsWith("INCONCLUSIVE").contains("IndexOutOfBounds");
  }

  private static Trial counter(String group, String kind) {
    String name = kind.toLowerCase(Locale.ROOT);
    return Trial.kit("CacheCounter", group, kind, name + "s").and("cluster: {without: [" + name + "]}")
        .and("steps: [{apply: manifests/shop-" + name + ".yaml}]");
  }

  @Test
  void aCronJobForbidsOverlapWithAJobThatItsStatusHasLost() {
    assertThat(new Trial("builtin: cronjob", "").and("""
        cluster: {pods: [{image: c, runTime: 10m}]}
        faults: []
        steps:
          - create:
              apiVersion: batch/v1
              kind: CronJob
              metadata: {name: tick}
              spec:
                schedule: "* * * * *"
                concurrencyPolicy: Forbid
                jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: c}]}}}}
          - wait: 70s
          - patch: {target: cronjob/tick, subresource: status, merge: {status: {active: null}}}
          - wait: 3m
          - expect: {count: {kind: Job, exactly: 1}}
        """).report(1)).startsWith("HELD");
  }

  @ParameterizedTest
  @CsvSource({"replicaset, 5", "replicationcontroller, 4"})
  void aPodThatWasAdoptedByItsOldLabelsIsNoOvershoot(String kind, int replicas) {
    assertThat(new Trial("builtin: " + kind, "").and("""
        setup: manifests/shop-%1$s.yaml
        faults: []
        steps:
          - settle: {}
          - delete: {target: %1$s/shop, cascade: orphan}
          - settle: {}
          - holdWatch: pods
          - label: {target: pod, limit: 1, remove: [app]}
          - apply: manifests/shop-%1$s.yaml
          - wait: 2s
          - releaseWatch: pods
        eventually: [{count: {kind: Pod, selector: app=shop, exactly: %2$d}}]
        """.formatted(kind, replicas)).report(5)).startsWith("HELD");
  }
}
