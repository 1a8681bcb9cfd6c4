package dev.kubesim.engine.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.PlannedStep;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepFormsTest {
  private static final String OBJECT = "{apiVersion: v1, kind: Pod, metadata: {name: a}}";
  private static final String EVERY_VERB = """
      - create: {manifests: OBJECT, copies: 3, namespace: prod}
      - apply: {manifests: [OBJECT], serverSide: true, fieldManager: me, forceConflicts: true}
      - replace: OBJECT
      - patch: {target: pod/a, json: [{op: remove, path: /spec}], subresource: status}
      - patch: {target: pod, selector: a=b, limit: 2, strategic: {spec: {}}}
      - label: {target: pod/a, set: {a: 1.10}, overwrite: true}
      - annotate: {target: pod/a, remove: [b]}
      - scale: {target: rs/a, replicas: 0}
      - setImage: {target: pod/a, images: {"*": "x:1"}}
      - rolloutPause: deploy/a
      - rolloutResume: deploy/a
      - rolloutUndo: {target: deploy/a, toRevision: 2}
      - rolloutRestart: {target: deploy/a, namespace: prod}
      - delete: {target: pod/a, cascade: orphan, gracePeriod: 0, ignoreNotFound: true, noWait: true}
      - cordon: one
      - uncordon: {node: one}
      - drain: {node: one, force: true, timeout: 1m}
      - addNode: {node: one, taints: ["a:NoSchedule"], capacity: {cpu: 2}}
      - failNode: one
      - recoverNode: one
      - load: {target: deploy/a, cpu: 2}
      - install: {manifests: OBJECT, order: argocd, release: a}
      - upgrade: OBJECT
      - uninstall: a
      - dryRun: {apply: OBJECT}
      - expect: {name: none, count: {kind: Pod, exactly: 0}, within: 5s}
      - expect: {refused: {dryRun: {create: OBJECT}}, reason: Invalid}
      - enable: few
      - disable: few
      - edit: {target: webapp/a, fields: [spec.size], choice: 3}
      - holdWatch: pods
      - releaseWatch: pods
      - crashAt: 2
      - expect: {cel: {each: rs, rule: size(owned) > 0}}
      - alter: secret/a
      - keepPatched: {kind: ingress, name: a, merge: {metadata: {annotations: {a: b}}}}
      - injectSidecar: {into: templates, namespace: prod}
      - expectFresh: webapp/a
      - expectServed: {target: webapp/a, mayBeInvalid: true}
      - restartAtRest: {}
      - settle:
      - wait: 1s
      - restart: {}
      - replaceController: {jar: b.jar, args: [], env: {A: 1, B: {valueFrom: {secretKeyRef: {name: s, key: k}}}}}
      - generate:
          count: [1, 4]
          values: {n: {range: [-1, 3]}, who: {oneOf: [a, {b: 1}]}}
          steps: [{patch: {target: pod/a, merge: {size: $(n), text: "$(who)-$(n) $(HOME)"}}}, {apply: OBJECT}]
      """;

  @TempDir
  private Path folder;

  private Scenario read(String steps) throws IOException {
    return ScenarioFiles.read(Files.writeString(folder.resolve("s.yaml"), """
        apiVersion: kubesim.dev/v1
        kind: Scenario
        metadata: {name: s}
        spec:
          controllers: [{kit: a.B, serviceAccount: ops/b}, {main: a.C}]
          cluster: {without: [replicaset], pods: [{image: "a:*", selector: a=b, runTime: 2s, exitCode: 3}]}
          always: [{name: few, count: {kind: Pod, atMost: 1}}]
          steps:
        """ + steps.replace("OBJECT", OBJECT).indent(4)));
  }

  private static Stream<Class<?>> records(Class<?> type) {
    return type.isRecord() ? Stream.of(type) : Stream.of(type.getPermittedSubclasses()).flatMap(StepFormsTest::records);
  }

  @Test
  void everyKindOfStepSurvivesAsADocument() throws IOException {
    Scenario scenario = read(EVERY_VERB);
    assertThat(scenario.steps()).<Class<?>>map(Step::getClass).containsAll(records(Step.class).toList());
    assertThat(ScenarioFiles.fromDocument(Json.parseObject(ScenarioFiles.toDocument(scenario).toString()), "saved"))
        .isEqualTo(scenario);
  }

  @Test
  void aReferenceAloneKeepsItsTypeAndOtherNamesAreLeftAlone() throws IOException {
    Scenario scenario = read(EVERY_VERB);
    PlannedStep plannedStep = new PlannedStep(scenario.steps().size() - 1, List.of(0, 4, 0), new Gap(Duration.ZERO, 0));
    assertThat(((Step.Patch) plannedStep.in(scenario)).body().patch())
        .isEqualTo(Json.parseObject("{\"size\": 3, \"text\": \"a-3 $(HOME)\"}"));
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      apply: {manifests: OBJECT, forceConflicts: true}       | "forceConflicts" needs "serverSide"
      apply: {manifests: OBJECT, serverside: true}           | the nearest is "serverSide"
      create: {manifests: OBJECT, copies: 0}                 | "copies" must be from 1
      patch: {target: pod/a}                                 | exactly one of merge, strategic, json
      delete: {target: pod/a, selector: a=b}                 | a kind alone
      delete: {target: pod/a, cascade: forground}            | the nearest is "foreground"
      label: pod/a                                           | needs "set" or "remove"
      addNode: {node: a, taints: [a]}                        | must be key=value:Effect
      dryRun: {install: OBJECT}                              | "install" has no dry run
      expect: {refused: {settle: {}}}                        | "settle" makes no request
      enable: fw                                             | the nearest is "few"
      generate: {steps: [{enable: few}]}                     | cannot hold "enable"
      generate: {values: {n: {range: [1, 2]}}, steps: [{wait: 1s}]}     | no step uses "$(n)"
      generate: {values: {n: {range: [2, 1]}}, steps: [{wait: $(n)s}]}  | a range must run upwards
      generate: {values: {n: {oneOf: [1s, x]}}, steps: [{wait: $(n)}]}  | must be a duration
      """)
  void aMistakeIsRefusedAtItsLine(String step, String problem) {
    assertThatThrownBy(() -> read("- " + step)).hasMessageContainingAll("s.yaml:9: ", problem);
  }
}
