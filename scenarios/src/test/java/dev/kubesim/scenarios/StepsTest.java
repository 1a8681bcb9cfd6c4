package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps do what kubectl does. Each scenario states the outcome with {@code expect}. */
class StepsTest {
  private static final String MAP = "apiVersion: v1, kind: ConfigMap, metadata: {name: m}";
  private static final String IS_MAP = "kind: ConfigMap, metadata: {name: m}";

  private static void holds(String steps) {
    assertThat(Trial.steps(steps.replace("IS_MAP", IS_MAP).replace("MAP", MAP)).report(2)).startsWith("HELD");
  }

  @Test
  void applyIsAThreeWayMerge() {
    holds("""
        - create: {MAP, data: {made: "1"}}
        - expect: {refused: {create: {MAP}}, reason: AlreadyExists}
        - apply: {MAP, data: {a: "1", b: "1"}}
        - patch: {target: cm/m, json: [{op: add, path: /data/other, value: "1"}]}
        - apply: {MAP, data: {a: "2"}}
        - expect: {matches: {IS_MAP, data: {made: "1", a: "2", b: null, other: "1"}}}
        - scale: {target: deploy/shop, replicas: 1}
        - apply: manifests/shop-deployment.yaml
        - expect: {matches: {kind: Deployment, spec: {replicas: 4}}}
        """);
  }

  @Test
  void serverSideApplyConflictsUnlessForced() {
    holds("""
        - apply: {manifests: {MAP, data: {a: "1"}}, serverSide: true, fieldManager: one}
        - expect: {refused: {apply: {manifests: {MAP, data: {a: "2"}}, serverSide: true}}, reason: Conflict}
        - apply: {manifests: {MAP, data: {a: "2"}}, serverSide: true, forceConflicts: true}
        - expect: {matches: {IS_MAP, data: {a: "2"}}}
        """);
  }

  @Test
  void replaceLosesWhatItOmitsAndHonoursAVersion() {
    holds("""
        - expect: {refused: {replace: {MAP}}, reason: NotFound}
        - apply: {MAP, data: {a: "1"}}
        - replace: {MAP, data: {b: "1"}}
        - expect: {matches: {kind: ConfigMap, metadata: {name: m, annotations: null}, data: {a: null, b: "1"}}}
        - expect:
            refused: {replace: {apiVersion: v1, kind: ConfigMap, metadata: {name: m, resourceVersion: "1"}}}
            reason: Conflict
        """);
  }

  @Test
  void aZeroMatchesACountThatKubernetesLeavesOut() {
    holds("""
        - scale: {target: deployment/shop, replicas: 0}
        - settle: {}
        - expect: {matches: {kind: Deployment, status: {readyReplicas: 0, observedGeneration: 2}}}
        """);
  }

  @Test
  void labelsAndAnnotationsNeedOverwrite() {
    holds("""
        - create: {manifests: {MAP}, copies: 3}
        - label: {target: cm, selector: "!tier", limit: 2, set: {tier: a}}
        - expect: {count: {kind: cm, selector: tier=a, exactly: 2}}
        - expect: {refused: {label: {target: cm, selector: tier, set: {tier: b}}}, message: overwrite}
        - label: {target: cm, selector: tier, set: {tier: b}, overwrite: true}
        - label: {target: cm, selector: tier=b, limit: 1, remove: [tier]}
        - expect: {count: {kind: cm, selector: tier=b, exactly: 1}}
        - annotate: {target: cm/m-3, set: {kubernetes.io/change-cause: one}}
        - annotate: {target: cm/m-3, set: {kubernetes.io/change-cause: two}}
        - expect: {matches: {kind: ConfigMap, metadata: {name: m-3, annotations: {kubernetes.io/change-cause: two}}}}
        """);
  }

  @Test
  void aDryRunIsCheckedAndChangesNothing() {
    holds("""
        - dryRun: {create: {MAP}}
        - dryRun: {scale: {target: deploy/shop, replicas: 9}}
        - dryRun: {delete: deploy/shop}
        - settle: {}
        - dryRun: {drain: node-1}
        - expect: {refused: {dryRun: {apply: {MAP, datta: {}}}}, message: datta}
        - expect: {count: {kind: ConfigMap, selector: "!x", atMost: 1}}
        - expect: {matches: {kind: Deployment, status: {readyReplicas: 4}}}
        - expect: {matches: {kind: Node, metadata: {name: node-1}, spec: {unschedulable: null}}}
        - create: {MAP}
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deployment", "statefulset", "daemonset"})
  void undoAlternatesBetweenTwoTemplates(String kind) {
    holds("""
        - apply: manifests/shop-KIND.yaml
        - expect: {refused: {rolloutUndo: KIND/shop}, message: no earlier revision}
        - expect: {refused: {setImage: {target: KIND/shop, images: {db: "x"}}}, message: no container named db}
        - setImage: {target: KIND/shop, images: {"*": "shop:2"}}
        - rolloutUndo: KIND/shop
        - expect: {matches: {kind: KIND, spec: {template: {spec: {containers: [{image: "shop:1"}]}}}}}
        - rolloutUndo: KIND/shop
        - expect: {matches: {kind: KIND, spec: {template: {spec: {containers: [{image: "shop:2"}]}}}}}
        - rolloutUndo: {target: KIND/shop, toRevision: 3}
        - expect: {matches: {kind: KIND, spec: {template: {spec: {containers: [{image: "shop:1"}]}}}}}
        """.replace("KIND", kind));
  }

  @Test
  void aPausedDeploymentRefusesUndoAndRestart() {
    holds("""
        - settle: {}
        - rolloutPause: deploy/shop
        - expect: {refused: {rolloutPause: deploy/shop}, message: already paused}
        - expect: {refused: {rolloutUndo: deploy/shop}, message: resume it first}
        - expect: {refused: {rolloutRestart: deploy/shop}, message: resume it first}
        - rolloutResume: deploy/shop
        - rolloutRestart: deploy/shop
        - expect: {count: {kind: ReplicaSet, exactly: 2}, within: 1s}
        """);
  }

  @ParameterizedTest
  @CsvSource({"background, 1, 0", "foreground, 0, 0", "orphan, 1, 1"})
  void deleteWaitsAsItsCascadeSays(String cascade, int atOnce, int later) {
    holds("""
        - settle: {}
        - delete: {target: deploy/shop, cascade: %s}
        - expect: {count: {kind: ReplicaSet, exactly: %d}}
        - expect: {refused: {delete: deploy/shop}, reason: NotFound}
        - delete: {target: deploy/shop, ignoreNotFound: true}
        - expect: {count: {kind: ReplicaSet, exactly: %d}}
        """.formatted(cascade, atOnce, later));
  }

  @Test
  void aDrainNeedsItsOptionsAndRespectsABudget() {
    holds("""
        - addNode: {node: spare, labels: {disk: ssd}, taints: ["only=db:NoSchedule"]}
        - create:
            apiVersion: v1
            kind: Pod
            metadata: {name: lone, labels: {app: lone}}
            spec: {nodeName: spare, containers: [{name: c, image: c}]}
        - create:
            apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: {name: lone}
            spec: {minAvailable: 1, selector: {matchLabels: {app: lone}}}
        - settle: {}
        - expect: {refused: {drain: spare}, message: force}
        - expect: {refused: {drain: {node: spare, force: true, timeout: 30s}}, reason: TooManyRequests}
        - delete: pdb/lone
        - drain: {node: spare, force: true}
        - expect: {count: {kind: Pod, selector: app=lone, exactly: 0}}
        - expect: {matches: {kind: Node, metadata: {name: spare, labels: {disk: ssd}}, spec: {unschedulable: true}}}
        - uncordon: spare
        - expect: {matches: {kind: Node, metadata: {name: spare}, spec: {unschedulable: null}}}
        """);
  }

  @Test
  void aFailedNodeStopsBeingReadyUntilItRecovers() {
    String ready =
        "{matches: {kind: Node, metadata: {name: node-2}, status: {conditions: [{type: Ready, status: '%s'}]}}"
            + ", within: 2m}";
    holds("- failNode: node-2\n- expect: " + ready.formatted("Unknown") + "\n- recoverNode: node-2\n- expect: "
        + ready.formatted("True"));
  }

  @Test
  void loadDrivesAnAutoscaler() {
    holds("""
        - create:
            apiVersion: autoscaling/v2
            kind: HorizontalPodAutoscaler
            metadata: {name: shop}
            spec:
              scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}
              maxReplicas: 10
              metrics: [{type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 100m}}}]
        - load: {target: deploy/shop, cpu: 700m}
        - expect: {matches: {kind: Deployment, status: {readyReplicas: 7}}, within: 3m}
        """);
  }

  @Test
  void podsThatCrashForEverAndACronJobStillSettle() {
    holds("""
        - setImage: {target: deploy/shop, images: {web: "shop:fail"}}
        - scale: {target: deploy/shop, replicas: 20}
        - create:
            apiVersion: batch/v1
            kind: CronJob
            metadata: {name: tick}
            spec:
              schedule: "* * * * *"
              jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: c}]}}}}
        - wait: 3m
        - settle: {}
        - expect: {count: {kind: Job, atLeast: 3}}
        """);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      [{settle: }, {enable: four}, {disable: four}, {delete: deploy/shop}] | HELD
      [{settle: }, {enable: four}, {delete: deploy/shop}]                  | FAILED trial: check "four"
      [{disable: four}, {delete: deploy/shop}, {settle: }, {enable: four}] | FAILED trial: check "four"
      [{settle: }, {disable: four}]                                        | FAILED trial: check "four"
      """)
  void aCheckAppliesOnlyWhileItIsOn(String steps, String verdict) {
    assertThat(Trial.steps(steps).and("always: [{name: four, count: {kind: Pod, exactly: 4}}]").report(1))
        .startsWith(verdict);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {count: {kind: Pod, exactly: 5}, within: 1m}       | 4 at .*, and it never came true
      {refused: {cordon: node-1}}                        | it was accepted
      {refused: {cordon: node-9}, reason: Invalid}       | NotFound: node/node-9 does not exist
      """)
  void anExpectationThatIsNotMetFails(String expect, String found) {
    assertThat(Trial.steps("- expect: " + expect).report(1)).startsWith("FAILED trial: check \"steps[0].expect\"")
        .containsPattern("found +" + found);
  }

  @Test
  void generatedStepsThatAreAllRefusedProveNothing() {
    assertThat(Trial.steps("- generate: {count: 2, steps: [{delete: deploy/shpo}]}").report(2))
        .startsWith("INCONCLUSIVE").contains("deploy/shpo does not exist");
  }
}
