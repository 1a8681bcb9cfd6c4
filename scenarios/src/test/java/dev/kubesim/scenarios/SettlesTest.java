package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettlesTest {
  private static final String BROKEN = "FAILED trial: check \"settles\"";
  private static final String GREETING = """
      setup: [manifests/greeting-crd.yaml]
      steps: [{apply: manifests/hello.yaml}, {settle: {}}]
      """;
  private static final String SHOP = "setup: [manifests/webapp-crd.yaml, manifests/shop.yaml]";
  private static final String SHORT_CHAINS = "limits: {chain: 200}";

  @Test
  void aControllerThatAnswersItsOwnWriteIsAHotLoop() {
    assertThat(Trial.main("Writers", "stamps").and(SHORT_CHAINS).and("faults: []").report(1)).startsWith(BROKEN)
        .contains("a chain of 200 writes").containsPattern("Plain.java:\\d+ changes .* each time that it runs");
  }

  @Test
  void writingAgainAtEachReplyIsAHotLoop() {
    assertThat(Trial.main("Writers", "never-pauses").and(SHORT_CHAINS).and("faults: []").report(1)).startsWith(BROKEN);
  }

  @Test
  void aHeartbeatMaySetTheClustersControllersGoing() {
    assertThat(Trial.main("Writers", "runs-a-pod-on-a-timer").and(SHOP).report(3)).startsWith("HELD");
  }

  @Test
  void twoControllersThatUndoEachOtherAreAHotLoop() {
    assertThat(Trial.main("Writers", "insists").with("replicas: 2").and(SHORT_CHAINS).and("faults: []").report(1))
        .startsWith(BROKEN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PT0S", "PT5S"})
  void aReconcilerThatHearsItsOwnStatusIsAHotLoopHoweverSlow(String period) {
    assertThat(reconciler("Echoes", period).and(SHORT_CHAINS).and("faults: []").report(1)).startsWith(BROKEN);
  }

  @Test
  void aSlowLoopThatBeginsAtStartUpIsNoHeartbeat() {
    assertThat(Trial.reconciler("Reconcilers$Echoes").with("env: {PERIOD: PT5S}").and("faults: []")
        .and("setup: [manifests/greeting-crd.yaml, manifests/hello.yaml]").report(1)).startsWith(BROKEN);
  }

  @Test
  void aLoopThatWaitsForTheKubeletIsAHotLoop() {
    assertThat(Trial.main("Writers", "replaces-ready-pods").and(SHOP).and(SHORT_CHAINS).and("faults: []").report(1))
        .startsWith(BROKEN);
  }

  @Test
  void replacingManyPodsOneByOneIsNot() {
    assertThat(Trial.main("Children", "rolls").and(SHOP).and("""
        steps:
          - scale: {target: webapp/shop, replicas: 30}
          - settle: {}
          - patch: {target: webapp/shop, merge: {spec: {image: "shop:2"}}}
        faults: []
        limits: {chain: 50}
        eventually: [{count: {kind: Pod, selector: image=shop-2, exactly: 30}}]
        """).report(1)).startsWith("HELD");
  }

  @Test
  void aLoopThatEndsOnceAHeldWatchCatchesUpIsNot() {
    assertThat(Trial.main("Writers", "stamps-until-seen").and("limits: {chain: 50}").and("""
        faults: []
        steps:
          - settle: {}
          - holdWatch: Secret
          - apply: {apiVersion: v1, kind: Secret, metadata: {name: enough}}
          - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: go}}
          - wait: 2s
          - releaseWatch: Secret
        """).report(1)).startsWith("HELD");
  }

  @Test
  void aLongChainThatEndsHolds() {
    assertThat(Trial.main("Writers", "counts-to", "400")
        .and("eventually: [{matches: {kind: ConfigMap, data: {value: '400'}}}]").report(2)).startsWith("HELD");
  }

  @ParameterizedTest
  @ValueSource(strings = {"PT0.5S", "PT59S", "PT5M"})
  void aHeartbeatHolds(String period) {
    assertThat(Trial.main("Writers", "beats", period).report(2)).startsWith("HELD");
    assertThat(reconciler("Beats", period).report(2)).startsWith("HELD");
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 150})
  void oneThreadsHeartbeatForManyObjectsHolds(int objects) {
    assertThat(Trial.main("Writers", "beats-for-each").and("setup: " + IntStream.range(0, objects)
        .mapToObj("{apiVersion: v1, kind: ConfigMap, metadata: {name: map-%d}}"::formatted).toList())
        .and("faults: []").and("limits: {settle: 3m}").report(1)).startsWith("HELD");
  }

  @ParameterizedTest
  @CsvSource({"PT3M, FAILED trial: check \"none\"", "PT10H, INCONCLUSIVE trial: reconcile #1 of Greeting"})
  void aReconcileUnderWayIsNotRest(String period, String verdict) {
    assertThat(reconciler("Dawdles", period).and("faults: []")
        .and("always: [{name: none, count: {kind: ConfigMap, exactly: 0}}]").report(1)).startsWith(verdict);
  }

  private static Trial reconciler(String name, String period) {
    return Trial.reconciler("Reconcilers$" + name).with("env: {PERIOD: " + period + "}").and(GREETING);
  }
}
