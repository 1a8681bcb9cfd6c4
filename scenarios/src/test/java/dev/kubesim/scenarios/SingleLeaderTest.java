package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SingleLeaderTest {
  @ParameterizedTest
  @ValueSource(strings = {"ignores-the-lease", "ignores-the-lease-and-the-cache"})
  void aStandbyThatWorksIsCaught(String behaviour) {
    assertThat(trial(behaviour).report(10)).startsWith("FAILED trial: check \"single-leader\"")
        .contains("only the holder of Lease default/work to write");
  }

  @ParameterizedTest
  @ValueSource(strings = {"stands-down", "announces-itself"})
  void aLeaderThatStandsDownWithoutExitingHolds(String behaviour) {
    assertThat(trial(behaviour).and("eventually: [{matches: {kind: ConfigMap, data: {value: '2'}}}]").report(8))
        .startsWith("HELD").containsPattern("faults fired .*failover").containsPattern("checks held .*single-leader");
  }

  private static Trial trial(String behaviour) {
    return Trial.main("Electors", behaviour).with("replicas: 2").and("""
        setup: [manifests/webapp-crd.yaml]
        steps: [{apply: manifests/shop.yaml}, {settle: {}}, {scale: {target: webapp/shop, replicas: 2}}]
        """);
  }
}
