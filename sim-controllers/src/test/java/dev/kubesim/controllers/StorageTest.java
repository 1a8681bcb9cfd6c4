package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.storage.Storage;
import java.util.List;
import org.junit.jupiter.api.Test;

class StorageTest {
  private static final String MOUNT = "'volumes': [{'name': 'data', 'persistentVolumeClaim': {'claimName': 'data'}}]";
  private static final String STATIC = "'storageClassName': ''";

  private final TestCluster cluster = TestCluster.running();

  static JsonObject claim(String name, String specFields) {
    return named("v1", "PersistentVolumeClaim", name).with("spec", json("{%s}", specFields)
        .with("accessModes", JsonArray.of(Json.of("ReadWriteOnce")))
        .withPath(Json.of("2Gi"), "resources", "requests", "storage"));
  }

  static JsonObject volume(String name, String size, String specFields) {
    return named("v1", "PersistentVolume", name).with("spec",
        json("{%s}", specFields).with("accessModes", JsonArray.of(Json.of("ReadWriteOnce")))
            .withPath(Json.of(size), "capacity", "storage").withPath(Json.of("/data"), "hostPath", "path"));
  }

  @Test
  void aClaimThatNamesNoClassGetsAVolumeAndKeepsItWhileAPodUsesIt() {
    JsonObject pod = cluster.create(pod("db", MOUNT));
    cluster.pass(5);
    assertThat(cluster.events(pod)).singleElement().asString().contains("persistentvolumeclaim \"data\" not found");
    JsonObject claim = cluster.create(claim("data", ""));
    cluster.pass(2);
    assertThat(cluster.current(pod)).matches(Pods::isReady);
    cluster.delete(claim);
    cluster.pass(60);
    assertThat(Storage.phase(cluster.current(claim))).isEqualTo("Bound");
    cluster.delete(pod);
    cluster.pass(2);
    assertThat(cluster.all("persistentvolumeclaims")).isEmpty();
    assertThat(cluster.all("persistentvolumes")).isEmpty();
  }

  @Test
  void aClaimTakesTheSmallestVolumeThatFitsAndLeavesItReleased() {
    List.of(volume("a", "9Gi", ""), volume("b", "1Gi", ""), volume("c", "3Gi", "")).forEach(cluster::create);
    JsonObject claim = cluster.create(claim("data", STATIC));
    cluster.pass(1);
    assertThat(cluster.current(claim).at("status", "capacity", "storage")).isEqualTo(Json.of("3Gi"));
    cluster.delete(claim);
    cluster.pass(1);
    assertThat(cluster.all("persistentvolumes")).extracting(Storage::phase).containsExactly("Available", "Available",
        "Released");
  }

  @Test
  void aClaimWaitsForItsClassAndGrowsWhenAsked() {
    JsonObject claim = cluster.create(claim("data", "'storageClassName': 'fast'"));
    cluster.pass(60);
    assertThat(cluster.events(claim))
        .containsExactly(
            "persistentvolume-controller ProvisioningFailed: storageclass.storage.k8s.io \"fast\" not found");
    cluster.create(named("storage.k8s.io/v1", "StorageClass", "fast").with("provisioner", "example.com/disk")
        .with("allowVolumeExpansion", true));
    cluster.pass(1);
    List<String> seen = WorkloadFixtures.follow(cluster, () -> growth(claim));
    cluster.patch(claim, "{'spec': {'resources': {'requests': {'storage': '5Gi'}}}}");
    cluster.pass(3600);
    assertThat(seen).containsExactly("2Gi []", "2Gi [Resizing=True/]", "2Gi [FileSystemResizePending=True/]");
    cluster.create(pod("db", MOUNT));
    cluster.pass(3);
    assertThat(growth(claim)).isEqualTo("5Gi []");

    cluster.patch(claim, "{'spec': {'resources': {'requests': {'storage': '6Gi'}}}}");
    cluster.pass(20);
    assertThat(growth(claim)).isEqualTo("5Gi [FileSystemResizePending=True/]");
    cluster.pass(20);
    assertThat(growth(claim)).isEqualTo("6Gi []");
  }

  @Test
  void aBlockDeviceGrowsWithNoPod() {
    cluster.create(named("storage.k8s.io/v1", "StorageClass", "fast").with("provisioner", "example.com/disk")
        .with("allowVolumeExpansion", true));
    JsonObject claim = cluster.create(claim("data", "'storageClassName': 'fast', 'volumeMode': 'Block'"));
    cluster.pass(1);
    cluster.patch(claim, "{'spec': {'resources': {'requests': {'storage': '5Gi'}}}}");
    cluster.pass(1);
    assertThat(growth(claim)).isEqualTo("5Gi []");
  }

  private String growth(JsonObject claim) {
    JsonObject now = cluster.current(claim);
    return now.object("status").object("capacity").text("storage") + " " + WorkloadFixtures.conditions(now);
  }

  @Test
  void aLocalVolumeIsBoundForItsFirstPodWhichGoesToItsNode() {
    cluster
        .create(named("storage.k8s.io/v1", "StorageClass", "local").with("provisioner", "kubernetes.io/no-provisioner")
            .with("volumeBindingMode", "WaitForFirstConsumer"));
    cluster.create(volume("disk", "2Gi", """
        'storageClassName': 'local', 'nodeAffinity': {'required': {'nodeSelectorTerms': [{'matchExpressions': [
          {'key': 'kubernetes.io/hostname', 'operator': 'In', 'values': ['node-2']}]}]}}"""));
    JsonObject claim = cluster.create(claim("data", "'storageClassName': 'local'"));
    cluster.pass(60);
    assertThat(Storage.phase(cluster.current(claim))).isEqualTo("Pending");
    JsonObject pod = cluster.create(pod("db", MOUNT));
    cluster.pass(3);
    assertThat(Storage.phase(cluster.current(claim))).isEqualTo("Bound");
    assertThat(Pods.nodeName(cluster.current(pod))).isEqualTo("node-2");
  }
}
