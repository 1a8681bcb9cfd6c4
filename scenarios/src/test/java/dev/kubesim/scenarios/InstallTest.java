package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Installs follow Helm 3 and Argo CD. A test ends in a check that fails, so as to read the order from the trace. */
class InstallTest {
  private static final String JOB = "spec: {backoffLimit: 0, template: {spec: {restartPolicy: Never, containers: "
      + "[{name: c, image: '%s'}]}}}";

  private static String object(String kind, String name, String annotations) {
    String body = switch (kind) {
      case "Job" -> "apiVersion: batch/v1, " + JOB.formatted("work:" + name);
      case "Issuer" -> "apiVersion: example.com/v1, spec: {authority: a}";
      case "Certificate" -> "apiVersion: example.com/v1, spec: {issuer: a}";
      default -> "apiVersion: v1";
    };
    return "{kind: %s, metadata: {name: %s, annotations: {%s}}, %s}".formatted(kind, name, annotations, body);
  }

  private static String chart(String... objects) {
    return "manifests: [manifests/certificates/crds.yaml, " + String.join(", ", objects) + "]";
  }

  /** What the steps did, after set-up and the CRDs. */
  private static List<String> writes(String steps, long seed) {
    Scenario scenario = Trial.steps(steps + "\n- expect: {refused: {cordon: node-1}}").scenario();
    Verdict verdict = Samples.SEARCH.run(scenario, List.of(seed)).getFirst().verdict();
    List<String> all = ((Verdict.Violated) verdict).failure().recording().moments().stream().map(Recording.Moment::line)
        .filter(it -> it.who().equals("scenario"))
        .map(Failure.Line::what).filter(what -> !what.matches("(creates|applies) CustomResourceDefinition.*")).toList();
    return all.subList(1, all.size() - 1);
  }

  private static final String MIXED = chart(object("Issuer", "a", ""), object("ConfigMap", "z", ""),
      object("Certificate", "b", ""), object("ConfigMap", "w", ""), object("Secret", "x", ""));

  @Test
  void helmGoesByKindAndTheObjectsOfOneKindRace() {
    List<List<String>> runs = LongStream.rangeClosed(1, 4)
        .mapToObj(seed -> writes("- install: {" + MIXED + "}\n- uninstall:", seed)).toList();
    assertThat(runs).allSatisfy(run -> assertThat(run).map(it -> it.replaceFirst(" [wz]$", "")).containsExactly(
        "creates Secret x", "creates ConfigMap", "creates ConfigMap", "creates Certificate b", "creates Issuer a",
        "deletes ConfigMap", "deletes ConfigMap", "deletes Secret x", "deletes Certificate b", "deletes Issuer a"));
    assertThat(runs).map(run -> run.get(1)).contains("creates ConfigMap z", "creates ConfigMap w");
  }

  @Test
  void argoGoesByKindAndThenByName() {
    assertThat(writes("- install: {order: argocd, " + MIXED + "}", 1)).map(it -> it.replaceFirst(" [wz]$", ""))
        .containsExactly("applies Secret x", "applies ConfigMap", "applies ConfigMap", "applies Issuer a",
            "applies Certificate b");
  }

  @Test
  void aRandomOrderComesFromTheSeed() {
    String steps = "- install: {order: random, " + MIXED + "}";
    assertThat(writes(steps, 1)).isEqualTo(writes(steps, 1)).isNotEqualTo(writes(steps, 2))
        .containsExactlyInAnyOrderElementsOf(writes(steps, 2));
  }

  @Test
  void helmRunsHooksByWeightAndThenByName() {
    String pre = "helm.sh/hook: 'pre-install,pre-upgrade', helm.sh/hook-weight: '%d'";
    String hooks =
        String.join(", ", object("Secret", "ten", pre.formatted(10)), object("Secret", "b", pre.formatted(2)),
            object("Job", "a", pre.formatted(2) + ", helm.sh/hook-delete-policy: hook-succeeded"),
            object("Secret", "test", "helm.sh/hook: test"));
    String kept = object("ServiceAccount", "kept", "helm.sh/resource-policy: keep");
    assertThat(writes("- install: {" + chart(hooks, kept, object("ConfigMap", "old", "")) + "}\n- upgrade: {"
        + chart(hooks, object("ConfigMap", "new", "")) + "}\n- uninstall: {}", 1)).containsExactly("creates Job a",
            "creates Secret b", "creates Secret ten", "deletes Job a", "creates ServiceAccount kept",
            "creates ConfigMap old",
            "creates Job a", "deletes Secret b", "creates Secret b", "deletes Secret ten", "creates Secret ten",
            "deletes Job a", "creates ConfigMap new", "deletes ConfigMap old", "deletes ConfigMap new");
  }

  @Test
  void argoGoesByPhaseAndWaveAndPrunesBackwards() {
    String wave = "argocd.argoproj.io/sync-wave: '%d'";
    assertThat(writes("- install: {order: argocd, "
        + chart(object("Secret", "late", wave.formatted(1)), object("ConfigMap", "early", wave.formatted(-1)),
            object("Job", "after", "argocd.argoproj.io/hook: PostSync"),
            object("Secret", "before", "helm.sh/hook: pre-install, helm.sh/hook-weight: '9'"))
        + "}\n- uninstall: {}", 1)).containsExactly("applies Secret before", "applies ConfigMap early",
            "applies Secret late", "applies Job after", "deletes Secret before", "deletes Secret late",
            "deletes Job after", "deletes ConfigMap early");
  }

  @Test
  void argoRunsDeleteHooksAroundTheGoingOfAllThatIsNotKept() {
    String policies = "argocd.argoproj.io/hook-delete-policy: HookFailed, helm.sh/hook-delete-policy: hook-succeeded";
    String steps = "- install: {order: argocd, "
        + chart(object("Secret", "pre", "helm.sh/hook: pre-delete, " + policies), object("Job", "slow", ""),
            object("ConfigMap", "kept", "helm.sh/resource-policy: keep"),
            object("Secret", "post", "helm.sh/hook: post-delete"))
        + "}\n- uninstall: {}\n- expect: {count: {kind: Job, exactly: 0}}";
    assertThat(writes(steps, 1)).containsExactly("applies ConfigMap kept", "applies Job slow", "applies Secret pre",
        "deletes Secret pre", "deletes Job slow", "applies Secret post");
  }

  @Test
  void argoFollowsItsSyncOptionsAndMovesANamespaceAheadOfItsFirstUser() {
    String option = "argocd.argoproj.io/sync-options: '%s'";
    String common = String.join(", ", object("Namespace", "shop", "argocd.argoproj.io/sync-wave: '5'"),
        object("Secret", "replaced", option.formatted("Replace=true")),
        object("ConfigMap", "forced", option.formatted("Replace=true,Force=true")));
    assertThat(writes("- install: {order: argocd, namespace: shop, "
        + chart(common, object("ServiceAccount", "old", option.formatted("PruneLast=true"))) + "}\n- upgrade: {"
        + chart(common) + "}", 1)).map(it -> it.replace("shop/", "")).containsExactly("applies Namespace shop",
            "applies ServiceAccount old", "creates Secret replaced", "creates ConfigMap forced",
            "applies Namespace shop", "replaces Secret replaced", "deletes ConfigMap forced",
            "creates ConfigMap forced", "deletes ServiceAccount old");
  }

  @Test
  void helmJudgesOwnershipAndKeepingByTheLiveObjectAndAHookPodByItsEnd() {
    assertThat(Trial.steps("""
        - create: {apiVersion: v1, kind: Secret, metadata: {name: s, annotations: {meta.helm.sh/release-name: a,
                   meta.helm.sh/release-namespace: default}}}
        - expect: {refused: {install: {release: a, manifests: [%s]}}, message: not part of the release}
        - install: {manifests: [%s]}
        - annotate: {target: cm/old, set: {helm.sh/resource-policy: keep}}
        - upgrade: {manifests: [%s]}
        - expect: {count: {kind: ConfigMap, exactly: 2}}
        - expect:
            refused:
              upgrade: {apiVersion: v1, kind: Pod, metadata: {name: p, annotations: {helm.sh/hook: pre-upgrade}},
                        spec: {containers: [{name: c, image: c}]}}
            message: was not done after
        """.formatted(object("Secret", "s", ""), object("ConfigMap", "old", ""), object("ConfigMap", "new", "")))
        .report(1)).startsWith("HELD");
  }

  @Test
  void whatEitherToolWouldRefuseIsRefused() {
    String steps = """
        - expect: {refused: {install: {templatedCrds: true, %1$s}}, message: Helm needs every kind}
        - expect: {refused: {install: manifests/shop-deployment.yaml}, message: not part of the release}
        - expect: {refused: {install: {%2$s}}, message: pre-install hook Job fail failed}
        - expect: {refused: {install: {order: argocd, %2$s}}, message: Job fail failed}
        - expect: {count: {kind: Secret, exactly: 0}}
        - expect: {refused: {upgrade: {%1$s}}, reason: NotFound}
        """.formatted(MIXED, chart(object("Job", "fail", "helm.sh/hook: pre-install"), object("Secret", "s", "")));
    assertThat(Trial.steps(steps).report(1)).startsWith("HELD");
  }

  @Test
  void aHelmUpgradeRemovesWhatTheChartDroppedAndKeepsWhatOthersAdded() {
    assertThat(Trial.steps("""
        - install: {apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {a: "1", b: "1"}}
        - patch: {target: cm/m, merge: {data: {a: drifted, c: "1"}}}
        - upgrade: {apiVersion: v1, kind: ConfigMap, metadata: {name: m}, data: {a: "1"}}
        - expect: {matches: {kind: ConfigMap, metadata: {name: m}, data: {a: "1", b: null, c: "1"}}}
        """).report(1)).startsWith("HELD");
  }
}
