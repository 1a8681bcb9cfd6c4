package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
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
  void saysWhyAPodDoesNotFitAndBindsItOnceItDoes() {
    patchNode("node-1", "{'spec': {'unschedulable': true}}");
    patchNode("node-2", "{'spec': {'taints': [{'key': 'gpu', 'value': 'yes', 'effect': 'NoSchedule'}]}}");
    JsonObject pod = cluster.create(pod("picky", "'nodeSelector': {'disk': 'ssd'}"));
    cluster.pass(60);
    String why = "0/3 nodes are available: 1 node(s) didn't match Pod's node affinity/selector, "
        + "1 node(s) had untolerated taint {gpu: yes}, 1 node(s) were unschedulable.";
    assertThat(Conditions.find(cluster.current(pod).object("status"), "PodScheduled").text("message")).isEqualTo(why);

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

  @Test
  void namesAHardRuleThatItIgnores() {
    JsonObject pod = cluster.create(pod("lonely", """
        'affinity': {'podAntiAffinity': {'requiredDuringSchedulingIgnoredDuringExecution': [
          {'topologyKey': 'kubernetes.io/hostname', 'labelSelector': {}}]}}"""));
    cluster.pass(1);
    assertThat(cluster.events(pod))
        .contains("default-scheduler NotSimulated: kubesim's scheduler ignored spec.affinity.podAntiAffinity");
  }

  private String nodeFor(String specFields) {
    JsonObject pod = cluster.create(pod("probe", specFields));
    cluster.pass(1);
    return Pods.nodeName(cluster.current(pod));
  }

  private void patchNode(String name, String patch) {
    cluster.patch(named("v1", "Node", name), patch);
  }
}
