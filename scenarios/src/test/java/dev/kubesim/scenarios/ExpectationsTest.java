package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.scenario.BadScenarioException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class ExpectationsTest {
  private static final String BROKEN = "FAILED trial: check \"expectations\"";
  private static final String CRD = "setup: [manifests/webapp-crd.yaml]";
  private static final String UNSCALABLE = "setup: [unscalable-crd.yaml]";
  private static final String SHOP = "steps: [{apply: manifests/shop.yaml}]";
  private static final String ONE_REPLICA_EDITED = """
      steps:
        - apply: {apiVersion: example.com/v1, kind: WebApp, metadata: {name: shop}, spec: {replicas: 1, image: shop}}
        - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
        - patch: {target: webapp/shop, merge: {spec: {image: "shop:3"}}}
      """;

  @BeforeAll
  static void writeACrdWithNoScaleSubresource() throws IOException {
    Files.writeString(Path.of("target/unscalable-crd.yaml"),
        Files.readString(Path.of("manifests/webapp-crd.yaml")).replaceAll(" +scale: .*\\R", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"counts", "counts-with-own-names", "counts-with-numbered-names", "counts-config-maps",
      "counts-and-hands-on"})
  void aPlainControllerThatCountsItsCacheIsCaught(String behaviour) {
    assertThat(Trial.main("Children", behaviour).and(CRD).and(SHOP).report(50)).startsWith(BROKEN)
        .containsPattern("Children.java:\\d+ acts on a cache that lacks its own creates");
  }

  @Test
  void theCountMayComeFromAPathInTheScenario() {
    assertThat(countingWith("[{kind: WebApp, path: .spec.replicas}]").report(50)).startsWith(BROKEN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[]", "[{kind: WebApp, path: .spec.size}]"})
  void withNoCountToGoByItIsNotApplicable(String counts) {
    assertThat(countingWith(counts).and("faults: []").report(2)).containsPattern("not applicable +expectations");
  }

  @Test
  void aCountOfAnUnknownKindIsAMistake() {
    assertThatThrownBy(() -> countingWith("[{kind: WebAp, path: .spec.replicas}]").report(1))
        .isInstanceOf(BadScenarioException.class).hasMessageContainingAll("trial.yaml:8:", "WebAp");
  }

  @Test
  void itCanBeIgnored() {
    assertThat(Trial.main("Children", "counts").and(CRD).and(SHOP).and("ignore: [expectations]")
        .and("always: [{name: five, count: {kind: Pod, atMost: 5}}]").report(50))
        .startsWith("FAILED trial: check \"five\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rolls", "surges"})
  void replacingPodsOneByOneWhileTheCountChangesHolds(String behaviour) {
    assertThat(Trial.main("Children", behaviour).and(CRD).and("""
        steps:
          - apply: manifests/shop.yaml
          - scale: {target: webapp/shop, replicas: 2}
          - patch: {target: webapp/shop, merge: {spec: {replicas: 4, image: "shop:2"}}}
          - scale: {target: webapp/shop, replicas: 3}
        eventually: [{count: {kind: Pod, selector: image=shop-2, exactly: 3}}]
        """).report(10)).startsWith("HELD");
  }

  @Test
  void aPodWhoseNumberIsPastTheCountMayGoWhileAnotherIsReplaced() {
    assertThat(Trial.main("Children", "rolls").and(CRD).and("""
        steps:
          - apply: manifests/shop.yaml
          - settle: {}
          - holdWatch: Pod
          - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
          - expect: {within: 10s, count: {kind: Pod, exactly: 4}}
          - scale: {target: webapp/shop, replicas: 4}
          - expect: {within: 10s, count: {kind: Pod, exactly: 3}}
          - releaseWatch: Pod
        faults: []
        """).report(2)).startsWith("HELD").containsPattern("checks held .*expectations");
  }

  @Test
  void deletingNumberedPodsAtRandomIsStillCaught() {
    assertThat(Trial.main("Children", "counts-with-indexes").and(CRD).and("""
        steps:
          - apply: manifests/shop.yaml
          - settle: {}
          - scale: {target: webapp/shop, replicas: 2}
        faults: [watchDelay]
        """).report(50)).startsWith(BROKEN).contains("lacks its own deletes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"has-a-coordinator", "has-two-roles"})
  void podsInOtherRolesAreNotReplicas(String behaviour) {
    assertThat(Trial.main("Children", behaviour).and(CRD).and("""
        steps:
          - apply: manifests/shop.yaml
          - scale: {target: webapp/shop, replicas: 6}
          - scale: {target: webapp/shop, replicas: 7}
        faults: [watchDelay]
        """).report(10)).startsWith("HELD").containsPattern("checks held .*expectations");
  }

  @ParameterizedTest
  @ValueSource(strings = {"has-hashed-settings", "has-files"})
  void configMapsThatAreOnlyNamedAlikeAreNotReplicas(String behaviour) {
    assertThat(Trial.main("Children", behaviour).and(CRD).and(ONE_REPLICA_EDITED).and("faults: [watchDelay]")
        .report(15)).startsWith("HELD");
  }

  @Test
  void aWorkflowOfDependentResourcesHolds() {
    assertThat(Trial.reconciler("WorkflowReconciler").and(CRD).and(ONE_REPLICA_EDITED).and("""
          - scale: {target: webapp/shop, replicas: 2}
        eventually:
          - count: {kind: Pod, exactly: 2}
          - matches: {kind: ConfigMap, metadata: {name: shop-keys}, data: {image: "shop:3"}}
        """).report(15)).startsWith("HELD");
  }

  private static Trial countingWith(String replicaCounts) {
    return Trial.main("Children", "counts").and(UNSCALABLE).and(SHOP).and("replicaCounts: " + replicaCounts);
  }
}
