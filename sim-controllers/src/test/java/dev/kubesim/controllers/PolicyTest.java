package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.configMap;
import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** LimitRanges and ResourceQuotas. */
class PolicyTest {
  private final TestCluster cluster = TestCluster.running();

  @Test
  void aLimitRangeFillsInWhatAContainerLeavesOut() {
    limit("'type': 'Container', 'default': {'cpu': '200m', 'memory': '64Mi'}, 'defaultRequest': {'cpu': '100m'}");
    JsonObject pod = cluster.create(using("'requests': {'memory': '1Mi'}"));
    assertThat(pod.object("spec").array("containers").objects().get(0).object("resources")).isEqualTo(
        json("{'limits': {'cpu': '200m', 'memory': '64Mi'}, 'requests': {'cpu': '100m', 'memory': '1Mi'}}"));
    assertThat(pod.object("status").text("qosClass")).isEqualTo("Burstable");
    assertThat(WorkloadSpecs.annotations(pod).text("kubernetes.io/limit-ranger"))
        .isEqualTo("LimitRanger plugin set: cpu request for container main; cpu, memory limit for container main");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      Container | max | 'limits': {'cpu': '3'}   | maximum cpu usage per Container is 2, but limit is 3
      Container | min | 'requests': {'cpu': '1'} | minimum cpu usage per Container is 2, but request is 1
      Pod       | max | 'requests': {'cpu': '1'} | maximum cpu usage per Pod is 2.  No limit is specified
      Pod | maxLimitRequestRatio | 'requests': {'cpu': '1'}, 'limits': {'cpu': '3'} | but provided ratio is 3.000000
      """)
  void aLimitRangeRefusesAPodOutsideItsBounds(String type, String bound, String resources, String why) {
    limit("'type': '%s', '%s': {'cpu': '2'}".formatted(type, bound));
    assertThat(refusal("pods", using(resources))).startsWith("pods \"web\" is forbidden: ").endsWith(why);
    cluster.create(using("'limits': {'cpu': '2'}"));
  }

  @Test
  void aQuotaHoldsAReplicaSetBackUntilItIsRaised() {
    JsonObject quota = quota("'hard': {'pods': '2', 'count/replicasets.apps': '5', 'secrets': '1'}");
    JsonObject set = cluster.create(replicaSet("shop", 3));
    cluster.pass(5);
    assertThat(Conditions.find(cluster.current(set).object("status"), "ReplicaFailure").text("message"))
        .endsWith("is forbidden: exceeded quota: team, requested: pods=1, used: pods=2, limited: pods=2");
    assertThat(cluster.current(quota).at("status", "used"))
        .isEqualTo(json("{'pods': '2', 'count/replicasets.apps': '1', 'secrets': '0'}"));
    assertThat(cluster.events(set)).anyMatch(it -> it.contains("FailedCreate: (combined from similar events): Error"));
    cluster.patch(quota, "{'spec': {'hard': {'pods': '3'}}}");
    cluster.pass(30);
    assertThat(cluster.activePodsOf(set)).hasSize(3);
  }

  @Test
  void aQuotaOnMemoryMakesEveryContainerStateIt() {
    quota("'hard': {'requests.memory': '1Gi'}");
    assertThat(refusal("pods", pod("web", ""))).endsWith("failed quota: team: must specify requests.memory for: main");
    cluster.create(using("'requests': {'memory': '768Mi'}"));
    assertThat(refusal("pods", using("'requests': {'memory': '512Mi'}").withPath(Json.of("b"), "metadata", "name")))
        .endsWith("requested: requests.memory=512Mi, used: requests.memory=768Mi, limited: requests.memory=1Gi");
  }

  @Test
  void aQuotaSparesUpdatesThatCostNothingAndPodsOutsideItsScope() {
    JsonObject settings = cluster.create(configMap("settings"));
    JsonObject quota = quota("'hard': {'configmaps': '0'}");
    cluster.patch(settings, "{'data': {'a': 'b'}}");
    assertThat(refusal("configmaps", configMap("more"))).contains("exceeded quota");
    cluster.delete(quota);
    quota("'hard': {'pods': '0'}, 'scopes': ['BestEffort']");
    assertThat(refusal("pods", pod("web", ""))).contains("exceeded quota");
    cluster.create(using("'requests': {'cpu': '1'}"));
  }

  private void limit(String item) {
    cluster.create(named("v1", "LimitRange", "modest").with("spec", json("{'limits': [{%s}]}", item)));
  }

  private JsonObject quota(String spec) {
    JsonObject quota = cluster.create(named("v1", "ResourceQuota", "team").with("spec", json("{%s}", spec)));
    cluster.pass(1);
    return quota;
  }

  private static JsonObject using(String resources) {
    return pod("web", "'containers': [{'name': 'main', 'image': 'shop:1', 'resources': {" + resources + "}}]");
  }

  private String refusal(String plural, JsonObject object) {
    ApiResponse response = cluster.server.handle(ApiRequest.post("/api/v1/namespaces/default/" + plural, object));
    assertThat(response.code()).isEqualTo(403);
    return response.object().text("message");
  }
}
