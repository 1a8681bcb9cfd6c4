package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchedulerTest {
  private final TestCluster cluster = TestCluster.running();

  @Test
  void spreadsSiblingsEvenWhenOneNodeIsBusier() {
    cluster.create(Manifests.in("kube-system", pod("a", "'nodeName': 'node-1'")));
    cluster.create(Manifests.in("kube-system", pod("b", "'nodeName': 'node-1'")));
    JsonObject set = cluster.create(replicaSet("shop", 6));
    cluster.pass(1);
    assertThat(cluster.activePodsOf(set)).extracting(Pods::nodeName).containsExactlyInAnyOrder("node-1", "node-1",
        "node-2", "node-2", "node-3", "node-3");
  }

  @Test
  void spreadsOverManyNodesAndStillFindsTheOnlyOneThatFits() {
    IntStream.range(4, 301)
        .forEach(i -> cluster.create(NodeManifest.ready("node-" + i, Map.of("rack", "r" + i), List.of(), Map.of())));
    cluster.pass(1);
    JsonObject set = cluster.create(replicaSet("shop", 60));
    JsonObject picky = cluster.create(pod("picky", "'nodeSelector': {'rack': 'r177'}"));
    cluster.pass(10);
    assertThat(cluster.activePodsOf(set)).extracting(Pods::nodeName).hasSize(60).doesNotHaveDuplicates()
        .doesNotContain("");
    assertThat(Pods.nodeName(cluster.current(picky))).isEqualTo("node-177");
  }

  @Test
  void saysWhyAPodDoesNotFitAndBindsItOnceItDoes() {
    patchNode("node-1", "{'spec': {'unschedulable': true}}");
    patchNode("node-2", "{'spec': {'taints': [{'key': 'gpu', 'value': 'yes', 'effect': 'NoSchedule'}]}}");
    JsonObject pod = cluster.create(pod("picky", "'nodeSelector': {'disk': 'ssd'}"));
    cluster.pass(60);
    String why = "0/3 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, "
        + "1 node(s) had untolerated taint(s), 1 node(s) were unschedulable. no new claims to deallocate, "
        + "preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling.";
    assertThat(Conditions.find(cluster.current(pod).object("status"), "PodScheduled").text("message")).isEqualTo(why);
    assertThat(Conditions.find(cluster.current(pod).object("status"), "PodScheduled").get("observedGeneration"))
        .isEqualTo(Json.of(1));

    patchNode("node-3", "{'metadata': {'labels': {'disk': 'ssd'}}}");
    cluster.pass(2);
    assertThat(Conditions.holds(cluster.current(pod).object("status"), "PodScheduled")).isTrue();
    assertThat(cluster.events(pod)).startsWith("default-scheduler FailedScheduling: " + why,
        "default-scheduler Scheduled: Successfully assigned default/picky to node-3");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      {'operator': 'Exists'}                                        | node-2
      {'key': 'gpu', 'operator': 'Exists'}                          | node-2
      {'key': 'gpu', 'value': 'yes', 'effect': 'NoSchedule'}        | node-2
      {'key': 'gpu', 'value': 'no'}                                 | ""
      {'key': 'gpu', 'operator': 'Exists', 'effect': 'NoExecute'}   | ""
      """)
  void aTolerationMustMatchTheTaint(String toleration, String node) {
    patchNode("node-2", "{'spec': {'taints': [{'key': 'gpu', 'value': 'yes', 'effect': 'NoSchedule'}]}}");
    assertThat(nodeFor("'nodeSelector': {'kubernetes.io/hostname': 'node-2'}, 'tolerations': [" + toleration + "]"))
        .isEqualTo(node);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      matchExpressions | cores         | In           | '8'      | node-2
      matchExpressions | cores         | NotIn        | '4', '8' | node-3
      matchExpressions | cores         | Gt           | '4'      | node-2
      matchExpressions | cores         | Lt           | '8'      | node-1
      matchExpressions | cores         | DoesNotExist | ""       | node-3
      matchExpressions | gpu           | Exists       | ""       | ""
      matchFields      | metadata.name | In           | 'node-3' | node-3
      """)
  void honoursRequiredNodeAffinity(String field, String key, String operator, String values, String node) {
    patchNode("node-1", "{'metadata': {'labels': {'cores': '4'}}}");
    patchNode("node-2", "{'metadata': {'labels': {'cores': '8'}}}");
    assertThat(nodeFor("""
        'affinity': {'nodeAffinity': {'requiredDuringSchedulingIgnoredDuringExecution': {'nodeSelectorTerms': [
          {'%s': [{'key': '%s', 'operator': '%s', 'values': [%s]}]}]}}}""".formatted(field, key, operator, values)))
        .isEqualTo(node);
  }

  @Test
  void leavesGatedPodsAndThoseOfAnotherScheduler() {
    cluster.create(pod("gated", "'schedulingGates': [{'name': 'example.com/wait'}]"));
    cluster.create(pod("foreign", "'schedulerName': 'other'"));
    cluster.pass(60);
    assertThat(cluster.all("pods")).extracting(Pods::nodeName).containsExactly("", "");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      'resources': {'requests': {'cpu': '40'}}          | 3 | 3 Insufficient cpu
      'resources': {'limits': {'example.com/gpu': '1'}} | 0 | 3 Insufficient example.com/gpu
      'ports': [{'containerPort': 80, 'hostPort': 80}]  | 3 | 3 node(s) didn't have free ports
      """)
  void bindsOnlyAsManyPodsAsThereIsRoomFor(String containerFields, int room, String reason) {
    List<String> nodes = IntStream.range(0, 4)
        .mapToObj(i -> nodeFor("'containers': [{'name': 'main', 'image': 'a:1', " + containerFields + "}]")).toList();
    assertThat(nodes).filteredOn(node -> !node.isEmpty()).hasSize(room).doesNotHaveDuplicates();
    assertThat(cluster.events(cluster.all("pods").get(3))).singleElement().asString().contains(reason);
    cluster.delete(cluster.all("pods").get(0));
    cluster.pass(2);
    assertThat(cluster.all("pods")).filteredOn(pod -> !Pods.nodeName(pod).isEmpty()).hasSize(room);
  }

  @Test
  void antiAffinityBindsBothThePodThatHasItAndThoseThatItMatches() {
    String lonely = affinity("podAntiAffinity", "'labelSelector': {'matchLabels': {'app': 'shop'}}");
    assertThat(List.of(nodeFor(lonely), nodeFor(lonely), nodeFor(lonely))).containsOnly("node-1", "node-2", "node-3");
    assertThat(List.of(nodeFor(lonely), nodeFor(""))).containsOnly("");
    assertThat(cluster.events(cluster.all("pods").get(4))).singleElement().asString()
        .contains("existing pods anti-affinity");
  }

  @Test
  void aPodWaitsForTheOneThatItMustBeBeside() {
    assertThat(nodeFor(affinity("podAffinity", """
        'labelSelector': {'matchLabels': {'app': 'db'}},
        'namespaceSelector': {'matchLabels': {'kubernetes.io/metadata.name': 'kube-system'}}"""))).isEmpty();
    cluster.create(Manifests.in("kube-system", pod("db", "'nodeName': 'node-3'")).withPath(Json.of("db"), "metadata",
        "labels", "app"));
    cluster.pass(1);
    assertThat(cluster.all("pods")).extracting(Pods::nodeName).containsExactly("node-3", "node-3");
  }

  @Test
  void aHardSpreadCountsDomainsAndNotNodes() {
    Stream.of("node-1", "node-2", "node-3")
        .forEach(node -> patchNode(node,
            "{'metadata': {'labels': {'zone': '" + (node.equals("node-3") ? "b" : "a") + "'}}}"));
    assertThat(IntStream.range(0, 6).mapToObj(i -> nodeFor("""
        'topologySpreadConstraints': [
          {'maxSkew': 1, 'topologyKey': 'zone', 'whenUnsatisfiable': 'DoNotSchedule', 'labelSelector': {}}]""")))
        .doesNotContain("").filteredOn("node-3"::equals).hasSize(3);
  }

  @Test
  void saysThatItDoesNotPreempt() {
    String big = "'containers': [{'name': 'main', 'image': 'a:1', 'resources': {'requests': {'cpu': '64'}}}]";
    IntStream.range(0, 3).forEach(i -> nodeFor(big));
    assertThat(nodeFor(big + ", 'priorityClassName': 'system-node-critical'")).isEmpty();
    assertThat(cluster.events(cluster.all("pods").get(3)))
        .endsWith("default-scheduler NotSimulated: kubesim's scheduler does not preempt Pods of lower priority");
  }

  @Test
  void aCrowdOfWaitingPodsBacksOffForASecondAndThenAllAreBound() {
    cluster.all("nodes").forEach(node -> cluster.patch(node, "{'spec': {'unschedulable': true}}"));
    cluster.create(Manifests.replicaSet("shop", 30));
    cluster.pass(5);
    patchNode("node-1", "{'spec': {'unschedulable': false}}");
    cluster.pass(0);
    assertThat(cluster.all("pods")).hasSize(30).extracting(Pods::nodeName).containsOnly("");
    cluster.pass(2);
    assertThat(cluster.all("pods")).extracting(Pods::nodeName).containsOnly("node-1");
  }

  private static String affinity(String kind, String termFields) {
    return """
        'affinity': {'%s': {'requiredDuringSchedulingIgnoredDuringExecution': [
          {'topologyKey': 'kubernetes.io/hostname', %s}]}}""".formatted(kind, termFields);
  }

  private String nodeFor(String specFields) {
    JsonObject pod = cluster.create(pod("probe-" + cluster.all("pods").size(), specFields));
    cluster.pass(1);
    return Pods.nodeName(cluster.current(pod));
  }

  private void patchNode(String name, String patch) {
    cluster.patch(named("v1", "Node", name), patch);
  }
}
