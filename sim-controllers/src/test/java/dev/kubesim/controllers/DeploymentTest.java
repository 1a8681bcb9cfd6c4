package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.WorkloadFixtures.conditions;
import static dev.kubesim.controllers.WorkloadFixtures.follow;
import static dev.kubesim.controllers.WorkloadFixtures.setImage;
import static dev.kubesim.controllers.WorkloadFixtures.sizes;
import static dev.kubesim.controllers.WorkloadFixtures.tag;
import static dev.kubesim.controllers.WorkloadFixtures.workload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeploymentTest {
  private static final String AVAILABLE = "Available=True/MinimumReplicasAvailable";
  private static final String COMPLETE = "Progressing=True/NewReplicaSetAvailable";

  private final TestCluster cluster = TestCluster.running();

  @Test
  void aNewReplicaSetIsAnnouncedBeforeItIsCounted() {
    JsonObject deployment = cluster.create(WorkloadFixtures.workload("Deployment", "'replicas': 2"));
    cluster.pass(20);
    List<String> seen = WorkloadFixtures.follow(cluster, () -> {
      JsonObject status = cluster.current(deployment).object("status");
      return Conditions.find(status, "Progressing").text("reason") + " " + status.integer("observedGeneration", 0);
    });
    WorkloadFixtures.setImage(cluster, deployment, "2");
    cluster.pass(20);
    assertThat(seen).startsWith("NewReplicaSetAvailable 1", "NewReplicaSetCreated 1")
        .endsWith("NewReplicaSetAvailable 2");
  }

  @Test
  void aPauseWritesNothingToAReplicaSetOfTheRightSize() {
    JsonObject deployment = cluster.create(WorkloadFixtures.workload("Deployment", "'replicas': 2"));
    cluster.pass(20);
    List<JsonObject> before = cluster.all("replicasets");
    cluster.patch(deployment, "{'spec': {'paused': true, 'strategy': {'rollingUpdate': {'maxSurge': 2}}}}");
    cluster.pass(20);
    assertThat(cluster.all("replicasets")).isEqualTo(before);
  }

  @Test
  void makesAReplicaSetReportsItAndThenRests() {
    JsonObject shop = deploy("'replicas': 3");

    JsonObject now = cluster.current(shop);
    assertThat(now.object("status").without("conditions")).isEqualTo(json("""
        {'observedGeneration': 1, 'replicas': 3, 'updatedReplicas': 3, 'readyReplicas': 3, 'availableReplicas': 3}"""));
    assertThat(conditions(now)).containsExactly(AVAILABLE, COMPLETE);
    assertThat(WorkloadSpecs.annotations(now)).isEqualTo(json("{'deployment.kubernetes.io/revision': '1'}"));
    JsonObject set = cluster.all("replicasets").get(0);
    assertThat(Metadata.name(set)).isEqualTo("shop-" + Metadata.labels(set).text("pod-template-hash"));
    assertThat(cluster.events(shop)).containsExactly(
        "deployment-controller ScalingReplicaSet: Scaled up replica set " + Metadata.name(set) + " from 0 to 3");
    assertThat(cluster.timers.pending()).isZero();
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', value = {"1|0|1=2,1=2 2=1,1=1 2=1,1=1 2=2,1=0 2=2",
      "0|1|1=2,1=2 2=0,1=1 2=0,1=1 2=1,1=0 2=1,1=0 2=2"})
  void rollsOnePodAtATime(int surge, int unavailable, String steps) {
    JsonObject shop = deploy(rolling(2, surge, unavailable));
    List<String> seen = follow(cluster, () -> sizes(cluster));
    roll(shop, "2");

    assertThat(seen).containsExactly(steps.split(","));
  }

  @ParameterizedTest
  @CsvSource({"10,25,25,1=8 broken=5", "3,25,25,1=3 broken=1", "3,0,10,1=2 broken=1", "2,100,100,1=0 broken=2"})
  void roundsSurgeUpAndUnavailabilityDown(int replicas, int surge, int unavailable, String stuckAt) {
    roll(deploy(rolling(replicas, "'" + surge + "%%'", "'" + unavailable + "%%'")), "broken");

    assertThat(sizes(cluster)).isEqualTo(stuckAt);
  }

  @Test
  void scalesAStuckRolloutInProportion() {
    JsonObject shop = deploy(rolling(10, 3, 2));
    roll(shop, "broken");
    cluster.scale(shop, 15);
    cluster.pass(10);
    assertThat(sizes(cluster)).isEqualTo("1=11 broken=7");

    cluster.scale(shop, 0);
    cluster.pass(10);
    assertThat(sizes(cluster)).isEqualTo("1=0 broken=0");
  }

  @Test
  void aRolloverDropsTheUnavailablePodsFirst() {
    JsonObject shop = deploy(rolling(2, 1, 0));
    roll(shop, "broken");
    List<String> seen = follow(cluster, () -> sizes(cluster));
    roll(shop, "3");

    assertThat(seen).startsWith("1=2 broken=1", "1=2 3=0 broken=1", "1=2 3=0 broken=0").endsWith("1=0 3=2 broken=0");
  }

  @Test
  void recreateWaitsForTheLastOldPodToStop() {
    JsonObject shop = deploy("'replicas': 3, 'strategy': {'type': 'Recreate'}");
    List<List<String>> running = follow(cluster, () -> cluster.all("pods").stream().filter(pod -> !Pods.isFinished(pod))
        .map(WorkloadFixtures::tag).distinct().toList());
    roll(shop, "2");

    assertThat(running).containsExactly(List.of("1"), List.of(), List.of("2"));
    assertThat(conditions(cluster.current(shop))).containsExactly(AVAILABLE, COMPLETE);
  }

  @Test
  void aPausedDeploymentScalesButDoesNotRoll() {
    JsonObject shop = deploy("'replicas': 2");
    cluster.patch(shop, "{'spec': {'paused': true, 'replicas': 3}}");
    roll(shop, "2");
    cluster.pass(3600);
    assertThat(sizes(cluster)).isEqualTo("1=3");
    assertThat(conditions(cluster.current(shop))).contains("Progressing=Unknown/DeploymentPaused");

    cluster.patch(shop, "{'spec': {'paused': false}}");
    cluster.pass(10);
    assertThat(sizes(cluster)).isEqualTo("1=0 2=3");
  }

  @Test
  void anUndoRenumbersTheOldReplicaSetAndHistoryIsLimited() {
    JsonObject shop = deploy("'revisionHistoryLimit': 1");
    cluster.patch(shop, "{'metadata': {'annotations': {'kubernetes.io/change-cause': 'first'}}}");
    roll(shop, "2");
    roll(shop, "1");
    JsonObject reused = cluster.all("replicasets").stream().filter(set -> tag(WorkloadSpecs.template(set)).equals("1"))
        .findFirst().orElseThrow();
    assertThat(WorkloadSpecs.annotations(reused)).isEqualTo(json("""
        {'deployment.kubernetes.io/revision': '3', 'deployment.kubernetes.io/revision-history': '1',
         'deployment.kubernetes.io/desired-replicas': '1', 'deployment.kubernetes.io/max-replicas': '2',
         'kubernetes.io/change-cause': 'first'}"""));

    roll(shop, "3");
    assertThat(sizes(cluster)).isEqualTo("1=0 3=1");
  }

  @Test
  void aMissedDeadlineIsOnlyReported() {
    JsonObject shop = deploy("'progressDeadlineSeconds': 60");
    roll(shop, "broken");
    assertThat(conditions(cluster.current(shop))).containsExactly(AVAILABLE, "Progressing=True/ReplicaSetUpdated");

    cluster.pass(45);
    assertThat(conditions(cluster.current(shop))).contains("Progressing=False/ProgressDeadlineExceeded");
    assertThat(sizes(cluster)).isEqualTo("1=1 broken=1");
    assertThat(cluster.timers.pending()).isZero();
  }

  @Test
  void anOldPodStaysUntilTheNewOneHasBeenReadyForLongEnough() {
    JsonObject shop = deploy("");
    cluster.pass(60);
    cluster.patch(shop, "{'spec': {'minReadySeconds': 30}}");
    roll(shop, "2");
    assertThat(sizes(cluster)).isEqualTo("1=1 2=1");

    cluster.pass(15);
    assertThat(sizes(cluster)).isEqualTo("1=0 2=1");
  }

  @Test
  void adoptsWhatANamesakeOrphaned() {
    cluster.delete(deploy("'replicas': 2"), "Orphan");
    cluster.pass(5);
    List<String> pods = cluster.names("pods");
    JsonObject successor = deploy("'replicas': 2");

    assertThat(cluster.all("replicasets")).extracting(WorkloadSpecs::controllerUid)
        .containsExactly(Metadata.uid(successor));
    assertThat(cluster.names("pods")).isEqualTo(pods).hasSize(2);
    assertThat(conditions(cluster.current(successor))).containsExactly(AVAILABLE, COMPLETE);
  }

  @Test
  void takesAnotherNameWhenItsReplicaSetHasBeenEdited() {
    JsonObject shop = deploy("");
    roll(cluster.all("replicasets").get(0), "edited");

    assertThat(WorkloadSpecs.reported(cluster.current(shop), "collisionCount")).isOne();
    assertThat(sizes(cluster)).isEqualTo("1=1 edited=0");
  }

  @Test
  void aScaleToTheSizeOfTheOnlyReplicaSetDoesNotEndRollouts() {
    JsonObject shop = deploy("'replicas': 2");
    cluster.patch(shop, "{'spec': {'paused': true}}");
    cluster.patch(cluster.all("replicasets").get(0),
        "{'metadata': {'annotations': {'deployment.kubernetes.io/desired-replicas': '5'}}}");
    cluster.patch(shop, "{'spec': {'paused': false}}");
    roll(shop, "2");

    assertThat(sizes(cluster)).isEqualTo("1=0 2=2");
  }

  @Test
  void showsWhyItsPodsAreRefused() {
    JsonObject shop = cluster.create(
        workload("Deployment", "").withPath(Json.of("nope"), "spec", "template", "spec", "priorityClassName"));
    cluster.pass(5);

    assertThat(Conditions.find(cluster.current(shop).object("status"), "ReplicaFailure").text("message")).isEqualTo(
        "pods \"" + cluster.names("replicasets").get(0)
            + "-\" is forbidden: no PriorityClass with name nope was found");
  }

  private static String rolling(int replicas, Object surge, Object unavailable) {
    return "'replicas': %d, 'strategy': {'rollingUpdate': {'maxSurge': %s, 'maxUnavailable': %s}}".formatted(replicas,
        surge, unavailable);
  }

  private JsonObject deploy(String specFields) {
    JsonObject deployment = cluster.create(workload("Deployment", specFields));
    cluster.pass(5);
    return deployment;
  }

  private void roll(JsonObject workload, String tag) {
    setImage(cluster, workload, tag);
    cluster.pass(20);
  }
}
