package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.WorkloadFixtures.follow;
import static dev.kubesim.controllers.WorkloadFixtures.setImage;
import static dev.kubesim.controllers.WorkloadFixtures.tag;
import static dev.kubesim.controllers.WorkloadFixtures.workload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.ControllerRevisions;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatefulSetTest {
  static final String CLAIMS = """
      'volumeClaimTemplates': [{'metadata': {'name': 'data'},
       'spec': {'accessModes': ['ReadWriteOnce'], 'resources': {'requests': {'storage': '1Gi'}}}}]""";

  private final TestCluster cluster = TestCluster.running();

  @Test
  void startsInOrderAndStopsInReverse() {
    List<String> seen = follow(cluster, this::pods);
    JsonObject set = start("'replicas': 2, 'serviceName': 'db'");
    JsonObject pod = cluster.all("pods").get(1);
    cluster.scale(set, 0);
    cluster.pass(20);

    assertThat(seen).containsExactly("", "0:1?", "0:1", "0:1 1:1?", "0:1 1:1", "0:1 1:1?", "0:1", "0:1?", "");
    assertThat(Metadata.labels(pod).without(ControllerRevisions.POD_LABEL)).isEqualTo(json("""
        {'app': 'shop', 'tier': 'web', 'statefulset.kubernetes.io/pod-name': 'shop-1',
         'apps.kubernetes.io/pod-index': '1'}"""));
    assertThat(pod.object("spec").text("hostname") + "." + pod.object("spec").text("subdomain")).isEqualTo("shop-1.db");
    assertThat(cluster.events(set)).contains(
        "statefulset-controller SuccessfulCreate: create Pod shop-0 in StatefulSet shop successful",
        "statefulset-controller SuccessfulDelete: delete Pod shop-1 in StatefulSet shop successful");
    assertThat(cluster.timers.pending()).isZero();
  }

  @Test
  void parallelPodsDoNotWaitAndOrdinalsCanStartAnywhere() {
    JsonObject set =
        start("'replicas': 2, 'podManagementPolicy': 'Parallel', 'ordinals': {'start': 5}, 'minReadySeconds': 600");
    assertThat(pods()).isEqualTo("5:1 6:1");

    change(set, "{'spec': {'ordinals': {'start': 6}}}");
    assertThat(pods()).isEqualTo("6:1 7:1");
  }

  @Test
  void anAdoptedPodThatLacksAClaimHoldsTheSetUpUntilItIsDeleted() {
    cluster.delete(start("'replicas': 1"), "Orphan");
    cluster.pass(5);
    JsonObject set = start("'replicas': 2, " + CLAIMS);
    assertThat(pods()).isEqualTo("0:1");
    assertThat(cluster.events(set)).anyMatch(event -> event.contains("FailedUpdate"));

    cluster.delete(cluster.all("pods").get(0));
    cluster.pass(20);
    assertThat(pods()).isEqualTo("0:1 1:1");
  }

  @Test
  void anUpdateIsNotOverWhileAnOldPodRemains() {
    JsonObject set = start("'replicas': 2, 'podManagementPolicy': 'Parallel'");
    String first = cluster.current(set).object("status").text("currentRevision");
    cluster.delete(cluster.patch(cluster.all("pods").get(0), "{'metadata': {'finalizers': ['example.com/hold']}}"));
    WorkloadFixtures.setImage(cluster, set, "2");
    cluster.pass(20);
    change(set, "{'spec': {'replicas': 1}}");
    assertThat(cluster.current(set).object("status").text("currentRevision")).isEqualTo(first);
  }

  @Test
  void theNextPodWaitsForMinReadySeconds() {
    JsonObject set = start("'replicas': 2, 'minReadySeconds': 30");
    assertThat(pods()).isEqualTo("0:1");

    cluster.pass(15);
    assertThat(pods()).isEqualTo("0:1 1:1");
    assertThat(WorkloadSpecs.reported(cluster.current(set), "availableReplicas")).isOne();
  }

  @Test
  void aPartitionKeepsLowerOrdinalsOnTheOldTemplateEvenWhenTheyAreReplaced() {
    JsonObject set =
        start("'replicas': 3, 'revisionHistoryLimit': 0, 'updateStrategy': {'rollingUpdate': {'partition': 2}}");
    roll(set, "2");
    cluster.delete(cluster.all("pods").get(0));
    cluster.pass(20);
    assertThat(pods()).isEqualTo("0:1 1:1 2:2");
    assertThat(counts(set)).isEqualTo("current=2 updated=1");

    change(set, "{'spec': {'updateStrategy': {'rollingUpdate': {'partition': 0}}}}");
    assertThat(pods()).isEqualTo("0:2 1:2 2:2");
    assertThat(counts(set)).isEqualTo("current=3 updated=3");
    assertThat(cluster.names("controllerrevisions"))
        .containsExactly(cluster.current(set).object("status").text("currentRevision"));
  }

  @Test
  void aBrokenUpdateStaysStuckAfterAnUndoUntilItsPodIsDeleted() {
    JsonObject set = start("'replicas': 2");
    roll(set, "broken");
    roll(set, "1");
    assertThat(pods()).isEqualTo("0:1 1:broken?");
    assertThat(cluster.all("controllerrevisions"))
        .extracting(it -> tag(ControllerRevisions.template(it)) + "#" + it.get("revision"))
        .containsExactlyInAnyOrder("broken#2", "1#3");
    assertThat(cluster.all("controllerrevisions")).as("kubectl compares these bytes with a patch of its own")
        .allSatisfy(it -> assertThat(it.object("data").toString()).startsWith("{\"spec\":{\"template\":{\"$patch\":"));

    cluster.delete(cluster.all("pods").get(1));
    cluster.pass(20);
    assertThat(pods()).isEqualTo("0:1 1:1");
  }

  @Test
  void onDeleteUpdatesOnlyWhatIsDeletedOrFails() {
    JsonObject set = start("'replicas': 2, 'updateStrategy': {'type': 'OnDelete'}");
    roll(set, "2");
    assertThat(pods()).isEqualTo("0:1 1:1");

    cluster.delete(cluster.all("pods").get(0));
    WorkloadFixtures.fail(cluster, cluster.all("pods").get(1));
    cluster.pass(20);
    assertThat(pods()).isEqualTo("0:2 1:2");
    assertThat(counts(set)).isEqualTo("current=0 updated=2");
  }

  @ParameterizedTest
  @CsvSource({"Retain,Retain,2,2", "Delete,Retain,1,1", "Retain,Delete,2,0", "Delete,Delete,1,0"})
  void claimsFollowTheRetentionPolicy(String whenScaled, String whenDeleted, int afterScaling, int afterDeletion) {
    JsonObject set = start("'replicas': 2, " + CLAIMS + ", 'persistentVolumeClaimRetentionPolicy': {'whenScaled': '"
        + whenScaled + "', 'whenDeleted': '" + whenDeleted + "'}");
    assertThat(cluster.names("persistentvolumeclaims")).containsExactly("data-shop-0", "data-shop-1");
    assertThat(cluster.all("pods").get(1).object("spec").array("volumes").objects())
        .contains(json("{'name': 'data', 'persistentVolumeClaim': {'claimName': 'data-shop-1'}}"));

    change(set, "{'spec': {'replicas': 1}}");
    assertThat(WorkloadFixtures.liveClaims(cluster)).hasSize(afterScaling);
    cluster.delete(set);
    cluster.pass(20);
    assertThat(WorkloadFixtures.liveClaims(cluster)).hasSize(afterDeletion);
  }

  @Test
  void adoptsOnlyPodsWithAMembersNameAndWaitsForAStrangerToGo() {
    cluster.create(Manifests.pod("shop-x", ""));
    JsonObject stranger = cluster.create(WorkloadSpecs.withLabel(Manifests.pod("shop-1", ""), "app", "other"));
    cluster.create(Manifests.pod("shop-0", ""));
    JsonObject set = start("'replicas': 2");
    assertThat(cluster.activePodsOf(set)).extracting(Metadata::name).containsExactly("shop-0");

    cluster.delete(stranger);
    cluster.pass(60);
    assertThat(cluster.activePodsOf(set)).extracting(Metadata::name).containsExactly("shop-0", "shop-1");
  }

  /** Each Pod as "ordinal:tag", with a question mark unless it is Ready. */
  private String pods() {
    return cluster.all("pods").stream()
        .map(pod -> Metadata.name(pod).substring("shop-".length()) + ":" + tag(pod) + (Pods.isReady(pod) ? "" : "?"))
        .collect(Collectors.joining(" "));
  }

  private String counts(JsonObject set) {
    JsonObject now = cluster.current(set);
    return "current=" + WorkloadSpecs.reported(now, "currentReplicas") + " updated="
        + WorkloadSpecs.reported(now, "updatedReplicas");
  }

  private JsonObject start(String specFields) {
    JsonObject set = cluster.create(workload("StatefulSet", specFields));
    cluster.pass(20);
    return set;
  }

  private void change(JsonObject set, String patch) {
    cluster.patch(set, patch);
    cluster.pass(20);
  }

  private void roll(JsonObject set, String tag) {
    setImage(cluster, set, tag);
    cluster.pass(20);
  }
}
