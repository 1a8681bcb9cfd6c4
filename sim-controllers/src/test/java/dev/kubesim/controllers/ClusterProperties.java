package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.storage.Storage;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 30, shrinking = ShrinkingMode.OFF)
class ClusterProperties {
  private static final int STEPS = 6;

  @Property(seed = "1")
  void noNodeIsOverfilledAndAllPodsRunOnceTheNodesAreBack(@ForAll long seed) {
    Storm storm = new Storm(seed, false);
    TestCluster cluster = storm.cluster;
    JsonObject big = json("{'name': 'main', 'image': 'a:1', 'resources': {'requests': {'cpu': '30'}}}");
    JsonObject set =
        cluster.create(replicaSet("shop", 5).withPath(JsonArray.of(big), "spec", "template", "spec", "containers"));
    cluster.create(ServiceTest.service("80"));
    cluster.server.onRevision(revision -> assertThat(
        cluster.all("pods").stream().filter(pod -> !Pods.isFinished(pod) && !Pods.nodeName(pod).isEmpty())
            .collect(Collectors.groupingBy(Pods::nodeName, Collectors.counting())).values())
        .allMatch(count -> count <= 2));
    for (int step = 0; step < STEPS; step++) {
      storm.blow();
      cluster.patch(storm.steps.oneOf(cluster.all("nodes")),
          "{'metadata': {'annotations': {'kubesim.dev/failed': '%b'}}}", storm.steps.chance(0.5));
      cluster.pass(storm.steps.oneOf(List.of(0, 55, 400)));
    }
    cluster.all("nodes").forEach(node -> cluster.patch(node, "{'metadata': {'annotations': null}}"));
    storm.settle();
    assertThat(cluster.all("nodes")).noneMatch(node -> node.object("spec").has("taints"));
    assertThat(cluster.all("pods")).hasSize(5).isEqualTo(cluster.activePodsOf(set)).allMatch(Pods::isReady);
    assertThat(ServiceTest.endpoints(cluster)).allMatch(it -> it.object("conditions").flag("ready"))
        .extracting(it -> it.object("targetRef").text("name")).isEqualTo(cluster.names("pods"));
  }

  @Property(seed = "2")
  void eachClaimGetsAVolumeOfItsOwnAndNoneLeaks(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    for (int step = 0; step < STEPS; step++) {
      cluster.create(StorageTest.claim("claim-" + step, ""));
      storm.blow();
      if (storm.steps.chance(0.5)) {
        cluster.create(
            StorageTest.volume("volume-" + step, (9 - step) + "Gi", "'persistentVolumeReclaimPolicy': 'Delete'"));
      } else {
        cluster.delete(storm.steps.oneOf(cluster.all("persistentvolumeclaims")));
      }
    }
    storm.settle();
    List<JsonObject> claims = cluster.all("persistentvolumeclaims");
    assertThat(claims).allMatch(claim -> Storage.phase(claim).equals("Bound") && !Metadata.isBeingDeleted(claim));
    assertThat(cluster.all("persistentvolumes")).filteredOn(volume -> !Storage.phase(volume).equals("Available"))
        .extracting(volume -> Metadata.name(volume) + " " + volume.object("spec").object("claimRef").text("uid"))
        .containsExactlyInAnyOrderElementsOf(
            claims.stream().map(claim -> claim.object("spec").text("volumeName") + " " + Metadata.uid(claim)).toList());
  }

  @Property(seed = "3")
  void evictionsNeverBreakABudget(@ForAll long seed) {
    Storm storm = new Storm(seed, false);
    TestCluster cluster = storm.cluster;
    JsonObject set = cluster.create(replicaSet("shop", 4));
    JsonObject budget = cluster.create(DisruptionTest.budget("'maxUnavailable': 2"));
    storm.settle();
    for (int step = 0; step < STEPS; step++) {
      cluster.activePodsOf(set).stream().filter(Pods::isReady).forEach(pod -> DisruptionTest.evict(cluster, pod));
      assertThat(cluster.activePodsOf(set)).filteredOn(Pods::isReady).hasSizeBetween(2, step == 0 ? 2 : 4);
      storm.blow();
    }
    storm.settle();
    assertThat(cluster.current(budget).object("status").integer("disruptionsAllowed", 0)).isEqualTo(2);
  }

  @Property(seed = "4", tries = 15)
  void everyNamespaceEndsWithItsDefaultAccount(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    for (int step = 0; step < STEPS; step++) {
      storm.cluster.create(named("v1", "Namespace", "team-" + step));
      storm.blow();
      storm.cluster.all("serviceaccounts").stream().filter(it -> storm.steps.chance(0.3))
          .forEach(storm.cluster::delete);
    }
    storm.settle();
    assertThat(storm.cluster.all("serviceaccounts")).extracting(Metadata::namespace)
        .isEqualTo(storm.cluster.names("namespaces"));
    assertThat(storm.cluster.names("configmaps")).hasSize(STEPS).containsOnly("kube-root-ca.crt");
  }
}
