package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisruptionTest {
  private final TestCluster cluster = TestCluster.running();

  static JsonObject budget(String specFields) {
    return named("policy/v1", "PodDisruptionBudget", "shop").with("spec",
        json("{'selector': {'matchLabels': {'app': 'shop'}}, %s}", specFields));
  }

  static int evict(TestCluster cluster, JsonObject pod) {
    return cluster.server
        .handle(ApiRequest.post(cluster.path(pod) + "/eviction", named("policy/v1", "Eviction", Metadata.name(pod))))
        .code();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      'minAvailable': 4       | 1
      'minAvailable': '50%'   | 2
      'maxUnavailable': '50%' | 3
      'maxUnavailable': 0     | 0
      """)
  void allowsAsManyEvictionsAsItCanSpareAndThenRecovers(String spec, int spare) {
    cluster.create(replicaSet("shop", 5));
    JsonObject budget = cluster.create(budget(spec));
    cluster.pass(3);
    assertThat(cluster.all("pods").stream().map(pod -> evict(cluster, pod))).filteredOn(code -> code != 429)
        .hasSize(spare);
    cluster.pass(3);
    assertThat(cluster.current(budget).object("status").without("conditions")).isEqualTo(json(
        "{'observedGeneration': 1, 'disruptionsAllowed': %d, 'currentHealthy': 5, 'desiredHealthy': %d,"
            + " 'expectedPods': 5}",
        spare, 5 - spare));
  }

  @Test
  void allowsNoneIfTheControllerHasNoScale() {
    JsonObject job =
        JobManifests.job("a:unready", "").withPath(Json.of("shop"), "spec", "template", "metadata", "labels", "app");
    cluster.create(job);
    JsonObject budget = cluster.create(budget("'maxUnavailable': 1"));
    cluster.pass(5);
    assertThat(Conditions.find(cluster.current(budget).object("status"), "DisruptionAllowed").text("message"))
        .isEqualTo("jobs.batch does not implement the scale subresource");
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
  }
}
