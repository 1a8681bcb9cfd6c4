package dev.kubesim.scenarios;

import static dev.kubesim.scenarios.OwnPod.PLAIN;
import static dev.kubesim.scenarios.OwnPod.seen;
import static dev.kubesim.scenarios.OwnPod.seenIn;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A controller runs as the Pods of its own Deployment. */
class DeploymentTest {
  private static final String HEALTH = "httpGet: {path: /health, port: 8080}";

  @Test
  void theContainerGivesVariablesArgumentsAndProperties() {
    OwnPod pod = PLAIN.beside("ConfigMap", "settings", "data: {MODE: fast}")
        .beside("Secret", "keys", "stringData: {key: sesame}").beside("Service", "my-db", "spec: {ports: [{port: 54}]}")
        .container(
            """
                command: [java, -Dlevel=$(CFG_MODE), -jar, app.jar], args: [--to=$(URL)],
                resources: {limits: {memory: 1Gi}},
                envFrom: [{prefix: CFG_, configMapRef: {name: settings}}],
                env: [{name: KEY, valueFrom: {secretKeyRef: {name: keys, key: key}}}, {name: WHO, value: manifest},
                {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}},
                {name: MEBIBYTES, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}},
                {name: URL, value: "$(WHO):$(MY_DB_SERVICE_PORT)/$$(KEY)/$(NONE)"}]""");

    assertThat(pod.running("Reporter", "env: {WHO: scenario}").and("""
        faults: []
        eventually:
          - %s
          - cel: "configmaps.exists(c, c.metadata.name == 'seen' && c.metadata.namespace == 'ops'
              && c.data.POD == pods[0].metadata.name && c.data.HOSTNAME == c.data.POD
              && c.data.address == pods[0].status.podIP)"
        """.formatted(seen("KEY: sesame, MEBIBYTES: '1024', level: fast, args: '--to=scenario:54/$(KEY)/$(NONE)'")))
        .report(1)).startsWith("HELD");
  }

  @Test
  void theScenariosArgumentsAndReplicasWin() {
    assertThat(PLAIN.deployment("replicas: 3").container("args: [theirs]").running("Reporter", "args: [], replicas: 2")
        .and("faults: []\neventually: [{%s}, {count: {kind: Pod, namespace: ops, exactly: 2}}]".formatted(
            seen("args: ''")))
        .report(1)).startsWith("HELD");
  }

  @Test
  void withNoDeploymentAProcessStillHasAnAccountAndValueFrom() {
    String account = "/var/run/secrets/kubernetes.io/serviceaccount/";
    assertThat(Trial.main("Hosted$FileWatcher", account + "namespace", account + "token", account + "ca.crt").and("""
        faults: []
        eventually:
          - cel: "configmaps.exists(c, c.data['namespace'] == 'default' && c.data.token.startsWith('eyJ')
              && c.data['ca.crt'].contains('BEGIN CERTIFICATE'))"
        """).report(1)).startsWith("HELD");
    assertThat(
        Trial.main("Hosted$Reporter").with("name: a, env: {P: {valueFrom: {fieldRef: {fieldPath: metadata.name}}}}")
            .and("faults: []\neventually: [{%s}]".formatted(seenIn("default", "P: a-0"))).report(1))
        .startsWith("HELD");
  }

  @Test
  void aMountFollowsItsObjectLateAndASubPathNever() {
    OwnPod pod = PLAIN.beside("ConfigMap", "settings", "data: {mode: old}")
        .pod("volumes: [{name: all, projected: {sources: [{configMap: {name: settings}}, {downwardAPI: {items: "
            + "[{path: labels, fieldRef: {fieldPath: \"metadata.labels['app']\"}}]}}]}}]")
        .container(
            "volumeMounts: [{name: all, mountPath: /etc/a}, {name: all, mountPath: /etc/pinned, subPath: mode}]");

    assertThat(pod.running("FileWatcher", "args: [/etc/a/mode, /etc/a/labels, /etc/pinned]").and("""
        faults: []
        steps:
          - settle: {}
          - patch: {target: configmap/settings, namespace: ops, merge: {data: {mode: new}}}
          - wait: 900ms
          - expect: {%s}
        eventually: [{%s}]
        """.formatted(seen("mode: old"), seen("mode: new, pinned: old, labels: operator"))).report(4))
        .startsWith("HELD");
  }

  @Test
  void anEmptyDirOutlivesARestartAndAClaimOutlivesItsPod() {
    OwnPod pod = PLAIN
        .beside("PersistentVolumeClaim", "data",
            "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}")
        .pod("volumes: [{name: a, emptyDir: {}}, {name: b, persistentVolumeClaim: {claimName: data}}]")
        .container("volumeMounts: [{name: a, mountPath: /cache}, {name: b, mountPath: /data}]");

    assertThat(pod.running("Marker", "args: [tmp, cache, data]").and("""
        faults: []
        steps:
          - settle: {}
          - restart: {}
          - settle: {}
          - expect: {%s}
          - expect: {matches: {kind: Pod, metadata: {namespace: ops}, status: {containerStatuses: [
              {restartCount: 1, ready: true, lastState: {terminated: {exitCode: 137}}}]}}}
          - delete: {target: pod, selector: app=operator, namespace: ops}
        eventually: [{%s}]
        """.formatted(seen("tmp: x, cache: xx, data: xx"), seen("tmp: x, cache: x, data: xxx"))).report(2))
        .startsWith("HELD");
  }

  @ParameterizedTest
  @CsvSource({"RollingUpdate, FAILED", "Recreate, HELD"})
  void oldAndNewOverlapAsTheStrategySays(String strategy, String verdict) {
    assertThat(PLAIN.deployment("strategy: {type: " + strategy + "}").running("Reporter", "args: [v1]").and("""
        faults: []
        steps: [{replaceController: {args: [v2]}}, {restart: {}}]
        always: [{count: {kind: Pod, namespace: ops, phase: Running, atMost: 1}}]
        eventually: [{%s}]
        """.formatted(seen("args: v2"))).report(2)).startsWith(verdict);
  }

  @Test
  void undoingARolloutBringsTheOldCodeBack() {
    assertThat(PLAIN.running("Reporter", "args: [v1]").and("""
        faults: []
        steps: [{replaceController: {args: [v2]}}, {rolloutUndo: {target: deploy/operator, namespace: ops}}]
        eventually: [{%s}]
        """.formatted(seen("args: v1"))).report(1)).startsWith("HELD");
  }

  @Test
  void withNoDeploymentOtherCodeKeepsWhatItOmitsAndSurvivesCrashes() {
    assertThat(Trial.main("Hosted$SlowToStop", "1").with("env: {KEPT: 'yes'}").and("""
        faults: [crash, rollingUpgrade]
        steps: [{replaceController: {main: dev.kubesim.fixtures.Hosted$Reporter}}, {replaceController: {args: [v3]}}]
        eventually: [{%s}]
        """.formatted(seenIn("default", "KEPT: 'yes', args: v3"))).report(6)).startsWith("HELD");
  }

  @ParameterizedTest
  @CsvSource({"50, 0, 1", "30, 0, 0", "50, 20, 0"})
  void aProcessHasItsPodsGracePeriodLessItsPreStopHook(int grace, int sleep, int finished) {
    assertThat(PLAIN.pod("terminationGracePeriodSeconds: " + grace)
        .container("lifecycle: {preStop: {exec: {command: [sleep, '" + sleep + "']}}}")
        .running("SlowToStop", "args: [40]").and("""
            faults: []
            steps: [{settle: {}}, {scale: {target: deploy/operator, namespace: ops, replicas: 0}}]
            eventually: [{cel: "size(pods) == 0 && size(configmaps.filter(c, c.metadata.name == 'done')) == %d"}]
            """.formatted(finished)).report(1)).startsWith("HELD");
  }

  @Test
  void theProcessOfAFailedPodIsDeadAtOnce() {
    assertThat(PLAIN.running("SlowToStop", "args: [1]").and("""
        faults: []
        steps:
          - settle: {}
          - patch: {target: pod, selector: app=operator, namespace: ops, subresource: status,
              merge: {status: {phase: Failed}}}
        eventually: [{cel: "size(pods) == 1 && !configmaps.exists(c, c.metadata.name == 'done')"}]
        """).report(1)).startsWith("HELD");
  }

  @Test
  void aPodOnAFailedNodeIsReplacedOnAnother() {
    assertThat(PLAIN.pod("affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, "
        + "preference: {matchFields: [{key: metadata.name, operator: In, values: [node-1]}]}}]}}")
        .container("env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]").running("Reporter", "")
        .and("""
            faults: []
            steps: [{failNode: node-1}, {failNode: node-2}]
            eventually: [{%s}]
            """.formatted(seen("NODE: node-3"))).report(3)).startsWith("HELD");
  }

  @Test
  void aStartupProbeHoldsTheOthersBack() {
    assertThat(PLAIN.container("ports: [{name: web, containerPort: 8080}], livenessProbe: {" + HEALTH + "}, "
        + "readinessProbe: {tcpSocket: {port: web}}, startupProbe: {failureThreshold: 20, " + HEALTH + "}")
        .running("Server", "args: [100, 99999]").and("""
            faults: []
            eventually: [{cel: "pods[0].status.containerStatuses.all(c, c.ready && c.restartCount == 0)"}]
            """).report(1)).startsWith("HELD");
  }

  @Test
  void aLivenessProbeThatStopsPassingRestartsTheProcess() {
    assertThat(PLAIN.container("livenessProbe: {" + HEALTH + "}").running("Server", "args: [0, 600]").and("""
        faults: []
        steps: [{wait: 11m}]
        eventually: [{cel: "pods[0].status.containerStatuses.all(c, c.ready && c.restartCount == 1)"}]
        """).report(1)).startsWith("HELD")
        .contains("Liveness probe failed: GET /health on port 8080 was answered with 503");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|',
      textBlock = """
          nodeSelector: {disk: none}                          | tty: false | 0/3 nodes are available
          serviceAccountName: nobody                          | tty: false | serviceaccount "nobody" not found
          volumes: [{name: a, secret: {secretName: tls}}]     | tty: false | secret "tls" not found
          serviceAccountName: default | envFrom: [{configMapRef: {name: a}}]          | configmap "a" not found
          serviceAccountName: default | readinessProbe: {tcpSocket: {port: 9}}        | connection refused on port 9
          serviceAccountName: default | livenessProbe: {httpGet: {path: /a, port: 8080}} | with 404
          serviceAccountName: default | startupProbe: {httpGet: {port: 9}}            | Startup probe failed
          """)
  void aPodThatNeverGetsGoingIsInconclusive(String pod, String container, String reason) {
    assertThat(PLAIN.pod(pod).container(container).running("Server", "args: [0, 99999]")
        .and("faults: []\n" + Trial.DONE).report(1)).startsWith("INCONCLUSIVE").contains(reason);
  }

  @Test
  void oneThatKeepsFallingIllIsInACrashLoop() {
    assertThat(PLAIN.container("livenessProbe: {" + HEALTH + "}").running("Server", "args: [0, 15]")
        .and("faults: []\nsteps: [{wait: 5m}]").report(1)).startsWith("FAILED trial: check \"recovers\"");
  }

  @Test
  void aPodThatLacksItsSecretStartsOnceAStepHasMadeIt() {
    assertThat(PLAIN.container("envFrom: [{secretRef: {name: keys}}]").running("Reporter", "").and("""
        faults: []
        steps: [{apply: {apiVersion: v1, kind: Secret, metadata: {name: keys, namespace: ops}, stringData: {A: b}}}]
        eventually: [{%s}]
        """.formatted(seen("A: b"))).report(1)).startsWith("HELD");
  }

  @Test
  void everyFaultLeavesACorrectOperatorHolding() {
    assertThat(PLAIN.container("livenessProbe: {" + HEALTH + "}, readinessProbe: {" + HEALTH + "}")
        .running("Server", "args: [2, 99999]").and("""
            faults: [crash, shutdown, rollingUpgrade, podFailure, nodeFailure, pause, staleList, recreate]
            steps: [{wait: 5s}, {restart: {}}]
            eventually: [{count: {kind: Pod, namespace: ops, exactly: 1}}]
            """).report(16)).startsWith("HELD").containsPattern("faults fired .*rollingUpgrade");
  }
}
