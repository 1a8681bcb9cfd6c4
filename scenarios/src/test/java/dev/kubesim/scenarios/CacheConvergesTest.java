package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CacheConvergesTest {
  private static final String CRD = "setup: [manifests/webapp-crd.yaml]";

  @Test
  void anInformerThatDiesOfAnObjectItCannotReadIsCaught() {
    assertThat(Trial.main("Informers", "dies").and(CRD).and("steps: [{settle: {}}, {apply: manifests/shop.yaml}]")
        .and("faults: []").report(1)).startsWith("FAILED trial: check \"cache-converges\"")
        .contains("default/shop is missing in its store");
  }

  @Test
  void changingACachedObjectIsCaught() {
    assertThat(altering("alters", "[manifests/webapp-crd.yaml, manifests/shop.yaml]"))
        .startsWith("FAILED trial: check \"cache-converges\"").contains(".metadata.labels.seen of default/shop");
  }

  @Test
  void changesThatTheServerWouldNotNoticeHold() {
    assertThat(altering("alters-the-status", "[manifests/webapp-crd.yaml, manifests/shop.yaml]")).startsWith("HELD");
    assertThat(altering("alters-only-defaults", "manifests/shop-deployment.yaml")).startsWith("HELD")
        .containsPattern("advice: .*copy a cached object");
  }

  private static String altering(String behaviour, String setup) {
    return Trial.main("Informers", behaviour).and("setup: " + setup).and("faults: []\ncluster: {controllers: false}")
        .report(1);
  }

  @Test
  void informersThatAreStoppedOrSeeOnlyAPartHold() {
    assertThat(Trial.main("Informers", "partial").and("""
        steps:
          - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, labels: {tier: web}}}
          - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: two, labels: {tier: db}}}
          - apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: one, namespace: kube-system}}
          - patch: {target: configmap/one, merge: {metadata: {labels: {hidden: "true"}}}}
          - delete: configmap/two
        cluster: {controllers: false}
        """).report(8)).startsWith("HELD").containsPattern("checks held .*cache-converges");
  }

  @Test
  void theInformerBehindAWaitIsNotJudgedOnceItIsOver() {
    assertThat(Trial.main("Informers", "waits").and(CRD).and(Trial.DONE)
        .and("steps: [{apply: manifests/shop.yaml}, {settle: {}}, {scale: {target: webapp/shop, replicas: 1}}]")
        .report(8)).startsWith("HELD");
  }

  @Test
  void aFactoryOfTheOperatorsOwnIsReplacedWithAWarning() {
    assertThat(Trial.main("Informers", "own-factory").and(Trial.DONE).report(1)).startsWith("HELD")
        .contains("its own HttpClient.Factory");
  }

  @Test
  void anOperatorMayInstallItsOwnCrd() {
    assertThat(Trial.main("Informers", "installs", "manifests/webapp-crd.yaml").and(Trial.DONE)
        .and("steps: [{apply: manifests/shop.yaml}]").and("always: [{count: {kind: WebApp, atMost: 1}}]").report(8))
        .startsWith("HELD").contains("without waiting for it to be Established");
  }
}
