package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.held;
import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class KubeletTest {
  private final TestCluster cluster = TestCluster.running();

  @Test
  void startsAPodAfterADelay() {
    JsonObject pod =
        cluster.create(pod("web", "'nodeName': 'node-2', 'initContainers': [{'name': 'i', 'image': 'i:1'}]"));
    cluster.loop.runFor(Duration.ofMillis(40));
    assertThat(Pods.phase(cluster.current(pod))).isEqualTo("Pending");
    cluster.pass(1);

    JsonObject status = cluster.current(pod).object("status");
    assertThat(status.text("phase")).isEqualTo("Running");
    assertThat(status.text("podIP")).isEqualTo("10.244.0.2");
    assertThat(status.text("hostIP")).isEqualTo(
        cluster.all("nodes").get(1).object("status").array("addresses").objects().get(0).text("address"));
    assertThat(status.array("conditions").objects()).hasSize(5).allMatch(it -> it.text("status").equals("True"));
    assertThat(container(pod).flag("ready")).isTrue();
    assertThat(status.array("initContainerStatuses").objects().get(0).at("state", "terminated", "reason"))
        .isEqualTo(Json.of("Completed"));
    assertThat(cluster.events(pod)).endsWith("kubelet Pulled: Container image \"shop:1\" already present on machine",
        "kubelet Created: Created container: main", "kubelet Started: Started container main");
    assertThat(cluster.requests).filteredOn(request -> request.method().equals("PUT")).hasSize(1);
  }

  @Test
  void removesADeletedPodWithinTheShortestGracePeriod() {
    JsonObject pod = cluster.create(pod("web", "'terminationGracePeriodSeconds': 1"));
    cluster.pass(2);
    cluster.delete(pod);
    cluster.loop.runFor(Duration.ofMillis(40));
    assertThat(cluster.exists(pod)).isTrue();
    cluster.loop.runFor(Duration.ofMillis(960));
    assertThat(cluster.exists(pod)).isFalse();
    assertThat(cluster.events(pod)).endsWith("kubelet Killing: Stopping container main");
  }

  @Test
  void aPodHeldByAFinalizerIsStoppedAndThenLeftAlone() {
    JsonObject pod = cluster.create(held(pod("web", "")));
    cluster.pass(2);
    cluster.delete(pod);
    cluster.pass(2);
    assertThat(Pods.phase(cluster.current(pod))).isEqualTo("Failed");
    assertThat(container(pod).at("state", "terminated", "exitCode")).isEqualTo(Json.of(143));
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
    cluster.letGo(pod);
    assertThat(cluster.exists(pod)).isFalse();
  }

  @Test
  void aReadinessGateKeepsAPodUnready() {
    JsonObject pod = cluster.create(pod("web", "'readinessGates': [{'conditionType': 'example.com/lb'}]"));
    cluster.pass(2);
    assertThat(cluster.current(pod)).matches(it -> Pods.phase(it).equals("Running") && !Pods.isReady(it));
    cluster.accepted(ApiRequest.patch(cluster.path(pod) + "/status", ApiRequest.STRATEGIC_PATCH,
        json("{'status': {'conditions': [{'type': 'example.com/lb', 'status': 'True'}]}}")));
    cluster.pass(1);
    assertThat(cluster.current(pod)).matches(Pods::isReady);
  }

  @Test
  void aNewImageRestartsTheContainer() {
    JsonObject pod = cluster.create(pod("web", ""));
    cluster.pass(2);
    cluster.accepted(ApiRequest.patch(cluster.path(pod), ApiRequest.STRATEGIC_PATCH,
        json("{'spec': {'containers': [{'name': 'main', 'image': 'shop:2'}]}}")));
    cluster.pass(2);
    assertThat(container(pod).text("image")).isEqualTo("shop:2");
    assertThat(container(pod).integer("restartCount", 0)).isOne();
  }

  private JsonObject container(JsonObject pod) {
    return cluster.current(pod).object("status").array("containerStatuses").objects().get(0);
  }
}
