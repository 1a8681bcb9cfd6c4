package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.WorkloadFixtures.follow;
import static dev.kubesim.controllers.WorkloadFixtures.setImage;
import static dev.kubesim.controllers.WorkloadFixtures.workload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DaemonSetTest {
  private final TestCluster cluster = TestCluster.running();

  @Test
  void coversEveryNodeEvenACordonedOneAndThenRests() {
    cluster.patch(node(0), "{'spec': {'unschedulable': true}}");
    JsonObject set = start("");

    assertThat(placed()).containsExactly("node-1", "node-2", "node-3");
    assertThat(cluster.current(set).object("status")).isEqualTo(json("""
        {'desiredNumberScheduled': 3, 'currentNumberScheduled': 3, 'numberMisscheduled': 0, 'numberReady': 3,
         'numberAvailable': 3, 'updatedNumberScheduled': 3, 'observedGeneration': 1}"""));
    assertThat(cluster.events(set)).hasSize(3).allMatch(it -> it.startsWith("daemonset-controller SuccessfulCreate"));
    assertThat(cluster.timers.pending()).isZero();
  }

  @Test
  void noScheduleKeepsNewPodsOffAndNoExecuteOrASelectorRemovesThem() {
    JsonObject set = start("");
    cluster.patch(node(0), "{'spec': {'taints': [{'key': 'a', 'effect': 'NoSchedule'}]}}");
    cluster.patch(node(1), "{'spec': {'taints': [{'key': 'a', 'effect': 'NoExecute'}]}}");
    cluster.pass(10);
    assertThat(placed()).containsExactly("node-1", "node-3");
    assertThat(WorkloadSpecs.reported(cluster.current(set), "numberMisscheduled")).isOne();

    cluster.patch(set, """
        {'spec': {'template': {'spec': {'tolerations': [{'operator': 'Exists'}],
         'nodeSelector': {'kubernetes.io/hostname': 'node-2'}}}}}""");
    cluster.pass(10);
    assertThat(placed()).containsExactly("node-2");
  }

  @ParameterizedTest
  @CsvSource({"1,0,1 1 broken", "40,0,1 broken broken", "0,1,1 1 1 broken", "0,40,1 1 1 broken broken"})
  void aBrokenUpdateStopsAtItsLimitAndTheNextOneFinishes(int unavailable, int surge, String stuckAt) {
    JsonObject set = start("'updateStrategy': {'rollingUpdate': {'maxUnavailable': '" + unavailable
        + "%%', 'maxSurge': '" + surge + "%%'}}");
    roll(set, "broken");
    assertThat(tags()).isEqualTo(stuckAt);

    roll(set, "2");
    assertThat(tags()).isEqualTo("2 2 2");
  }

  @Test
  void aSurgeNeverLeavesANodeWithoutAReadyPod() {
    JsonObject set = start("'updateStrategy': {'rollingUpdate': {'maxUnavailable': 0, 'maxSurge': 1}}");
    List<Long> served = follow(cluster,
        () -> cluster.activePodsOf(set).stream().filter(Pods::isReady).map(Pods::nodeName).distinct().count());
    roll(set, "2");

    assertThat(served).containsExactly(3L);
    assertThat(tags()).isEqualTo("2 2 2");
  }

  @Test
  void onDeleteWaitsAndHistoryKeepsWhatPodsStillUse() {
    JsonObject set = start("'updateStrategy': {'type': 'OnDelete'}, 'revisionHistoryLimit': 0");
    roll(set, "2");
    roll(set, "3");
    cluster.delete(cluster.all("pods").get(0));
    cluster.pass(10);

    assertThat(tags()).isEqualTo("1 1 3");
    assertThat(cluster.all("controllerrevisions")).extracting(it -> it.integer("revision", 0)).containsOnly(1L, 3L);
  }

  @Test
  void aRevisionIsAPatchThatUndoesLaterChanges() {
    JsonObject set = start("");
    JsonObject first = cluster.all("controllerrevisions").get(0);
    roll(set, "broken");
    cluster.accepted(ApiRequest.patch(cluster.path(set), ApiRequest.STRATEGIC_PATCH, first.object("data")));
    cluster.pass(10);

    assertThat(tags()).isEqualTo("1 1 1");
    assertThat(cluster.current(first).integer("revision", 0)).isEqualTo(3);
  }

  @Test
  void podsThatKeepFailingAreReplacedEverMoreSlowly() {
    JsonObject set = start("");
    for (int second = 0; second < 120; second++) {
      cluster.activePodsOf(set).stream().filter(pod -> Pods.nodeName(pod).equals("node-1"))
          .forEach(pod -> WorkloadFixtures.fail(cluster, pod));
      cluster.pass(1);
    }

    assertThat(cluster.events(set)).filteredOn(event -> event.contains("FailedDaemonPod")).hasSize(7);
    cluster.pass(120);
    assertThat(cluster.activePodsOf(set)).hasSize(3);
  }

  private JsonObject node(int position) {
    return cluster.all("nodes").get(position);
  }

  private List<String> placed() {
    return cluster.all("pods").stream().map(Pods::nodeName).sorted().toList();
  }

  private String tags() {
    return cluster.all("pods").stream().map(WorkloadFixtures::tag).sorted().collect(Collectors.joining(" "));
  }

  private JsonObject start(String specFields) {
    JsonObject set = cluster.create(workload("DaemonSet", specFields));
    cluster.pass(10);
    return set;
  }

  private void roll(JsonObject set, String tag) {
    setImage(cluster, set, tag);
    cluster.pass(20);
  }
}
