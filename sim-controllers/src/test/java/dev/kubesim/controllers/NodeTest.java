package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NodeTest {
  private static final String FAIL = "{'metadata': {'annotations': {'kubesim.dev/failed': %s}}}";
  private static final JsonObject NODE = named("v1", "Node", "node-1");

  private final TestCluster cluster = TestCluster.running();

  @Test
  void aFailedNodeLosesItsPodsAfterFiveMinutesAndCannotRemoveThemUntilItIsBack() {
    JsonObject set = cluster.create(replicaSet("shop", 3));
    cluster.pass(5);
    JsonObject pod =
        cluster.all("pods").stream().filter(it -> Pods.nodeName(it).equals("node-1")).findFirst().orElseThrow();
    cluster.patch(NODE, FAIL, "'true'");
    cluster.pass(49);
    assertThat(cluster.current(pod)).matches(Pods::isReady);
    cluster.pass(2);
    assertThat(taints(NODE)).containsExactly("node.kubernetes.io/unreachable:NoSchedule",
        "node.kubernetes.io/unreachable:NoExecute");
    cluster.pass(298);
    assertThat(cluster.current(pod)).matches(it -> Pods.isActive(it) && !Pods.isReady(it));
    cluster.pass(600);
    assertThat(Conditions.find(cluster.current(pod).object("status"), "DisruptionTarget").text("reason"))
        .isEqualTo("DeletionByTaintManager");
    assertThat(cluster.activePodsOf(set)).hasSize(3).extracting(Pods::nodeName).doesNotContain("node-1");
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
    cluster.patch(NODE, FAIL, "null");
    cluster.pass(2);
    assertThat(cluster.exists(pod)).isFalse();
    assertThat(taints(NODE)).isEmpty();
  }

  @Test
  void aNodeThatIsBackInTimeKeepsItsPods() {
    JsonObject pod = podOnFailedNode();
    cluster.pass(200);
    cluster.patch(NODE, FAIL, "null");
    cluster.pass(600);
    assertThat(cluster.current(pod)).matches(Pods::isReady);
    assertThat(cluster.events(pod)).endsWith("node-controller NodeNotReady: Node is not ready",
        "taint-eviction-controller TaintManagerEviction: Cancelling deletion of Pod default/web");
  }

  @Test
  void nothingIsEvictedWhenEveryNodeHasFailed() {
    JsonObject pod = podOnFailedNode();
    cluster.pass(100);
    cluster.all("nodes").forEach(node -> cluster.patch(node, FAIL, "'true'"));
    cluster.pass(900);
    assertThat(cluster.current(pod)).matches(Pods::isActive);
  }

  @Test
  void thePodsOfADeletedNodeGoWithinAMinute() {
    JsonObject pod = podOnFailedNode();
    cluster.delete(NODE);
    cluster.pass(40);
    assertThat(cluster.exists(pod)).isTrue();
    cluster.pass(20);
    assertThat(cluster.exists(pod)).isFalse();
  }

  @Test
  void theOutOfServiceTaintFreesAFailedNodesPods() {
    JsonObject pod = podOnFailedNode();
    cluster.patch(NODE, "{'spec': {'taints': [{'key': 'node.kubernetes.io/out-of-service', 'effect': 'NoExecute'}]}}");
    cluster.pass(70);
    assertThat(cluster.exists(pod)).isFalse();
  }

  @Test
  void aNodeThatJoinsKeepsOnlyItsOwnTaintsAndACordonAddsOne() {
    JsonObject node = cluster.create(NodeManifest.ready("node-4", Map.of(), List.of("gpu=yes:NoSchedule"), Map.of()));
    cluster.patch(node, "{'spec': {'unschedulable': true}}");
    cluster.pass(1);
    assertThat(taints(node)).containsExactly("gpu:NoSchedule", "node.kubernetes.io/unschedulable:NoSchedule");
  }

  @Test
  void theConditionsOfANodeSaySinceWhen() {
    cluster.create(NodeManifest.ready("node-4", Map.of(), List.of(), Map.of()));
    cluster.pass(1);
    assertThat(cluster.all("nodes")).flatExtracting(node -> node.object("status").array("conditions").objects())
        .hasSize(16)
        .allMatch(it -> !it.text("lastHeartbeatTime").isEmpty() && !it.text("lastTransitionTime").isEmpty());
  }

  @Test
  void aNodeThatNoKubeletRegisteredStaysTaintedUntilSomeoneLiftsThat() {
    JsonObject node = cluster.create(named("v1", "Node", "paper").with("status",
        Manifests.json("{'conditions': [{'type': 'Ready', 'status': 'True'}]}")));
    cluster.pass(120);
    assertThat(taints(node)).containsExactly("node.kubernetes.io/not-ready:NoSchedule");
    cluster.patch(node, "{'spec': {'taints': null}}");
    cluster.pass(120);
    assertThat(taints(node)).isEmpty();
  }

  private JsonObject podOnFailedNode() {
    JsonObject pod = cluster.create(pod("web", "'nodeName': 'node-1'"));
    cluster.pass(2);
    cluster.patch(NODE, FAIL, "'true'");
    return pod;
  }

  private List<String> taints(JsonObject node) {
    return cluster.current(node).object("spec").array("taints").objects().stream()
        .map(it -> it.text("key") + ":" + it.text("effect")).toList();
  }
}
