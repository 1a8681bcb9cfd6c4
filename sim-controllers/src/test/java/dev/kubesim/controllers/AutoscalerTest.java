package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.WorkloadFixtures.conditions;
import static dev.kubesim.controllers.WorkloadFixtures.follow;
import static dev.kubesim.controllers.WorkloadFixtures.workload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AutoscalerTest {
  private static final String SHOP = "{'apiVersion': 'apps/v1', 'kind': 'Deployment', 'name': 'shop'}";

  private final TestCluster cluster = TestCluster.running();
  /** Each Pod requests 100m, and the default target is 80% of that. */
  private final JsonObject shop = cluster.create(workload("Deployment", """
      'replicas': 2, 'template': {'metadata': {'labels': {'app': 'shop'}},
       'spec': {'containers': [{'name': 'main', 'image': 'shop:1', 'resources': {'requests': {'cpu': '100m'}}}]}}"""));
  private final List<Long> sizes = follow(cluster, () -> WorkloadSpecs.replicas(cluster.current(shop)));

  @Test
  void withoutLoadItKeepsToItsBoundsReportsNoMetricsAndRests() {
    JsonObject autoscaler = autoscale("shop", SHOP, "'minReplicas': 3");
    cluster.pass(60);

    assertThat(sizes).containsExactly(2L, 3L);
    assertThat(conditions(cluster.current(autoscaler))).containsExactly("AbleToScale=True/SucceededGetScale",
        "ScalingActive=False/FailedGetResourceMetric");
    assertThat(cluster.events(autoscaler)).contains(
        "horizontal-pod-autoscaler SuccessfulRescale: New size: 3; reason: Current number of replicas below"
            + " Spec.MinReplicas");
    assertThat(cluster.timers.pending()).isZero();
  }

  @Test
  void atMostDoublesAndWaitsFiveMinutesAfterSteadyLoadToScaleDown() {
    JsonObject autoscaler = autoscale("shop", SHOP, "");
    load("cpu=800m", 3600);
    assertThat(sizes).containsExactly(2L, 4L, 8L, 10L);
    assertThat(cluster.current(autoscaler).object("status").array("currentMetrics").objects()).containsExactly(json("""
        {'type': 'Resource',
         'resource': {'name': 'cpu', 'current': {'averageValue': '80m', 'averageUtilization': 80}}}"""));
    assertThat(cluster.timers.pending()).isZero();

    load("cpu=240m", 280);
    assertThat(conditions(cluster.current(autoscaler))).contains("AbleToScale=True/ScaleDownStabilized");
    cluster.pass(90);
    assertThat(sizes).endsWith(10L, 3L);
    assertThat(cluster.timers.pending()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"176m,2,False/DesiredWithinRange", "180m,3,False/DesiredWithinRange", "100,20,True/TooManyReplicas",
      "0,1,True/TooFewReplicas"})
  void toleratesATenthAndKeepsToItsBounds(String cpu, long replicas, String limited) {
    JsonObject autoscaler = autoscale("shop", SHOP, "");
    load("cpu=" + cpu, 600);

    assertThat(sizes).endsWith(replicas);
    assertThat(conditions(cluster.current(autoscaler))).contains("ScalingLimited=" + limited);
  }

  @Test
  void policiesSetThePace() {
    autoscale("shop", SHOP, """
        'behavior': {'scaleUp': {'selectPolicy': 'Min', 'policies': [{'type': 'Pods', 'value': 3, 'periodSeconds': 60},
          {'type': 'Percent', 'value': 100, 'periodSeconds': 60}]},
         'scaleDown': {'stabilizationWindowSeconds': 0,
          'policies': [{'type': 'Percent', 'value': 50, 'periodSeconds': 60}]}}""");
    load("cpu=800m", 100);
    assertThat(sizes).containsExactly(2L, 4L, 7L);

    cluster.pass(100);
    load("cpu=0", 300);
    assertThat(sizes).endsWith(7L, 10L, 5L, 2L, 1L);
  }

  @Test
  void aDisabledDirectionIsNeverTakenAndCostsNothing() {
    JsonObject autoscaler = autoscale("shop", SHOP, "'behavior': {'scaleDown': {'selectPolicy': 'Disabled'}}");
    load("cpu=320m", 60);
    load("cpu=0", 600);

    assertThat(sizes).containsExactly(2L, 4L);
    assertThat(conditions(cluster.current(autoscaler))).contains("ScalingLimited=True/ScaleDownLimit");
    assertThat(cluster.timers.pending()).isZero();
  }

  @Test
  void aMetricThatIsNotSimulatedIsNamedAndForbidsOnlyScalingDown() {
    JsonObject autoscaler = autoscale("shop", SHOP, """
        'metrics': [{'type': 'Pods', 'pods': {'metric': {'name': 'q'}, 'target': {'type': 'AverageValue',
          'averageValue': '1'}}},
         {'type': 'Resource',
          'resource': {'name': 'memory', 'target': {'type': 'AverageValue', 'averageValue': '512Mi'}}}]""");
    load("cpu=1, memory=2Gi", 60);
    load("memory=1Mi", 600);

    assertThat(sizes).containsExactly(2L, 4L);
    assertThat(cluster.events(autoscaler)).contains("horizontal-pod-autoscaler FailedGetPodsMetric: "
        + "kubesim does not simulate metrics of type Pods; only those of type Resource");
  }

  @ParameterizedTest
  @CsvSource({"cpu=lots,but has \"cpu=lots\"", "cpu=-1,but has \"cpu=-1\"", "cpu,but has \"cpu\"",
      "memory=1Gi,does not name it"})
  void badLoadIsExplained(String load, String explanation) {
    JsonObject autoscaler = autoscale("shop", SHOP, "");
    load(load, 30);

    assertThat(Conditions.find(cluster.current(autoscaler).object("status"), "ScalingActive").text("message"))
        .contains("kubesim.dev/load").endsWith(explanation);
  }

  @Test
  void twoAutoscalersOfOneTargetBothStandBackUntilOneGoes() {
    JsonObject first = autoscale("shop", SHOP, "");
    JsonObject second = autoscale("rival", SHOP, "");
    load("cpu=320m", 60);
    assertThat(conditions(cluster.current(first))).contains("ScalingActive=False/AmbiguousSelector");

    cluster.delete(second);
    cluster.pass(30);
    assertThat(sizes).containsExactly(2L, 4L);
  }

  @Test
  void scalesACustomResourceThatIsDefinedLater() {
    JsonObject autoscaler =
        autoscale("widget", "{'apiVersion': 'example.com/v1', 'kind': 'Widget', 'name': 'w'}", "'minReplicas': 3");
    cluster.pass(60);
    assertThat(cluster.events(autoscaler))
        .containsExactly(
            "horizontal-pod-autoscaler FailedGetScale: no matches for kind \"Widget\" in group \"example.com\"");

    cluster.create(Manifests.widgetDefinition().withPath(JsonArray.of(json("""
        {'name': 'v1', 'served': true, 'storage': true,
         'schema': {'openAPIV3Schema': {'type': 'object', 'x-kubernetes-preserve-unknown-fields': true}},
         'subresources': {'scale': {'specReplicasPath': '.spec.size', 'statusReplicasPath': '.status.size'}}}""")),
        "spec", "versions"));
    cluster.pass(60);
    JsonObject widget = cluster.create(Manifests.widget("w").with("spec", json("{'size': 1}")));
    cluster.pass(60);
    assertThat(cluster.current(widget).object("spec")).isEqualTo(json("{'size': 3}"));
    assertThat(cluster.timers.pending()).isZero();
  }

  private JsonObject autoscale(String name, String target, String specFields) {
    return cluster.create(Manifests.named("autoscaling/v2", "HorizontalPodAutoscaler", name).with("spec",
        json("{" + specFields + "}").with("maxReplicas", 20).with("scaleTargetRef", json(target))));
  }

  private void load(String load, int seconds) {
    cluster.patch(shop, "{'metadata': {'annotations': {'kubesim.dev/load': '%s'}}}", load);
    cluster.pass(seconds);
  }
}
