package dev.kubesim.controllers;

import static dev.kubesim.controllers.WorkloadFixtures.conditions;
import static dev.kubesim.controllers.WorkloadFixtures.setImage;
import static dev.kubesim.controllers.WorkloadFixtures.workload;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

/** Deployments, StatefulSets, DaemonSets and autoscalers under crashes, refused requests and late or cut watches. */
@PropertyDefaults(tries = 25, shrinking = ShrinkingMode.OFF)
class WorkloadProperties {
  private static final int STEPS = 8;
  private static final String RECREATE = "'strategy': {'type': 'Recreate'}";

  @Property(seed = "1")
  void aRolloutStaysWithinSurgeAndAvailability(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    int replicas = 1 + storm.steps.below(6);
    int surge = storm.steps.below(3);
    int unavailable = surge == 0 ? 1 : storm.steps.below(3);
    JsonObject shop = cluster.create(workload("Deployment",
        "'replicas': %d, 'strategy': {'rollingUpdate': {'maxSurge': %d, 'maxUnavailable': %d}}", replicas, surge,
        unavailable));
    update(storm, shop, () -> {
      assertThat(cluster.all("replicasets").stream().mapToLong(WorkloadSpecs::replicas).sum())
          .isLessThanOrEqualTo(replicas + surge);
      assertThat(serving(cluster)).hasSizeGreaterThanOrEqualTo(Math.max(0, replicas - unavailable));
    });
    assertRuns(cluster, replicas, "2");
  }

  @Property(seed = "2")
  void recreateNeverRunsTwoVersions(@ForAll long seed) {
    Storm storm = new Storm(seed, false);
    TestCluster cluster = storm.cluster;
    update(storm, cluster.create(workload("Deployment", "'replicas': 3, " + RECREATE)), () -> assertThat(cluster
        .all("pods").stream().filter(pod -> !Pods.isFinished(pod)).map(WorkloadFixtures::tag).distinct())
        .hasSizeLessThan(2));
    assertRuns(cluster, 3, "2");
  }

  @Property(seed = "3")
  void aDeploymentConvergesAfterAnyEdits(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    JsonObject shop = cluster.create(workload("Deployment", "'replicas': 3, 'revisionHistoryLimit': 1"));
    edit(storm, shop, List.of("1", "2", "broken"), List.of("'paused': true", "'paused': false", "'replicas': 0",
        "'replicas': 2", "'replicas': 7", "'minReadySeconds': 3", "'strategy': {'type': 'RollingUpdate'}",
        "'strategy': {'type': 'Recreate', 'rollingUpdate': null}"), "'paused': false, 'replicas': 4");

    assertRuns(cluster, 4, "2");
    assertThat(cluster.all("replicasets")).hasSizeLessThanOrEqualTo(2);
    assertThat(conditions(cluster.current(shop))).containsExactlyInAnyOrder("Available=True/MinimumReplicasAvailable",
        "Progressing=True/NewReplicaSetAvailable");
    assertReports(cluster.current(shop), 4, "replicas", "updatedReplicas", "availableReplicas");
  }

  @Property(seed = "4")
  void aStatefulSetUpdatesOnePodAtATimeFromTheTop(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    update(storm, cluster.create(workload("StatefulSet", "'replicas': 3")), () -> {
      assertThat(serving(cluster)).hasSizeGreaterThanOrEqualTo(2);
      assertThat(cluster.all("pods").stream().map(WorkloadFixtures::tag)).isSorted();
    });
    assertRuns(cluster, 3, "2");
  }

  @Property(seed = "5")
  void aStatefulSetConvergesAfterAnyEdits(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    JsonObject set = cluster.create(workload("StatefulSet",
        "'replicas': 3, 'podManagementPolicy': '%s', %s, 'persistentVolumeClaimRetentionPolicy': {'whenScaled': '%s'}",
        storm.steps.oneOf(List.of("Parallel", "OrderedReady")), StatefulSetTest.CLAIMS, "Retain"));
    edit(storm, set, List.of("1", "2", "3"), List.of("'replicas': 0", "'replicas': 2", "'replicas': 5",
        "'minReadySeconds': 3", "'updateStrategy': {'rollingUpdate': {'partition': 2}}"),
        "'replicas': 3, 'updateStrategy': null");

    assertRuns(cluster, 3, "2");
    assertThat(WorkloadFixtures.liveClaims(cluster)).contains("data-shop-0", "data-shop-1", "data-shop-2");
    assertReports(cluster.current(set), 3, "replicas", "currentReplicas", "updatedReplicas", "availableReplicas");
  }

  @Property(seed = "6")
  void aDaemonSetUpdatesWithinItsLimits(@ForAll long seed) {
    Storm storm = new Storm(seed, false);
    TestCluster cluster = storm.cluster;
    int surge = storm.steps.below(2);
    JsonObject set = cluster.create(workload("DaemonSet",
        "'updateStrategy': {'rollingUpdate': {'maxSurge': %d, 'maxUnavailable': %d}}", surge, 1 - surge));
    update(storm, set, () -> {
      assertThat(cluster.activePodsOf(set)).hasSizeLessThanOrEqualTo(3 + surge);
      assertThat(serving(cluster).stream().map(Pods::nodeName).distinct()).hasSizeGreaterThanOrEqualTo(2 + surge);
    });
    assertRuns(cluster, 3, "2");
  }

  @Property(seed = "7")
  void aDaemonSetConvergesAfterAnyEdits(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    JsonObject set = cluster.create(workload("DaemonSet", ""));
    String selector = "'template': {'spec': {'nodeSelector': %s}}";
    edit(storm, set, List.of("1", "2", "broken"),
        List.of("'minReadySeconds': 3", selector.formatted("{'kubernetes.io/hostname': 'node-2'}"),
            "'updateStrategy': {'rollingUpdate': {'maxSurge': 2, 'maxUnavailable': 0}}", "'updateStrategy': null"),
        selector.formatted("null"));

    assertRuns(cluster, 3, "2");
    assertThat(cluster.all("pods")).extracting(Pods::nodeName).doesNotHaveDuplicates();
    assertReports(cluster.current(set), 3, "desiredNumberScheduled", "updatedNumberScheduled", "numberAvailable");
  }

  @Property(seed = "8")
  void anAutoscalerKeepsToItsBoundsAndEndsAtWhatTheLoadNeeds(@ForAll long seed) {
    Storm storm = new Storm(seed, true);
    TestCluster cluster = storm.cluster;
    JsonObject shop = cluster.create(workload("Deployment", "'replicas': 2"));
    cluster.create(Manifests.named("autoscaling/v2", "HorizontalPodAutoscaler", "shop").with("spec", Manifests.json("""
        {'minReplicas': 2, 'maxReplicas': 6,
         'scaleTargetRef': {'apiVersion': 'apps/v1', 'kind': 'Deployment', 'name': 'shop'},
         'metrics': [{'type': 'Resource',
          'resource': {'name': 'cpu', 'target': {'type': 'AverageValue', 'averageValue': '60'}}}]}""")));
    cluster.server.onRevision(revision -> assertThat(WorkloadSpecs.replicas(cluster.current(shop))).isBetween(2L, 6L));
    for (int step = STEPS; step >= 0; step--) {
      cluster.patch(shop, "{'metadata': {'annotations': {'kubesim.dev/load': 'cpu=%d'}}}",
          step == 0 ? 180 : storm.steps.below(600));
      storm.blow();
      cluster.pass(storm.steps.below(20));
    }
    storm.settle();
    assertRuns(cluster, 3, "1");
  }

  /** Moves a settled workload to {@code shop:2} in bad weather, and runs {@code invariant} after every write. */
  private static void update(Storm storm, JsonObject workload, Runnable invariant) {
    storm.settle();
    storm.cluster.server.onRevision(revision -> invariant.run());
    setImage(storm.cluster, workload, "2");
    for (int step = 0; step < STEPS; step++) {
      storm.blow();
    }
    storm.settle();
  }

  /** Changes the image and the spec and deletes Pods at random. It ends on {@code shop:2}, with {@code last} set. */
  private static void edit(Storm storm, JsonObject workload, List<String> tags, List<String> edits, String last) {
    TestCluster cluster = storm.cluster;
    for (int step = 0; step < STEPS; step++) {
      storm.blow();
      if (storm.steps.chance(0.5)) {
        setImage(cluster, workload, storm.steps.oneOf(tags));
      }
      cluster.patch(workload, "{'spec': {%s}}", storm.steps.oneOf(edits));
      if (storm.steps.chance(0.3) && !cluster.all("pods").isEmpty()) {
        cluster.delete(storm.steps.oneOf(cluster.all("pods")));
      }
    }
    setImage(cluster, workload, "2");
    cluster.patch(workload, "{'spec': {%s}}", last);
    storm.settle();
  }

  private static List<JsonObject> serving(TestCluster cluster) {
    return cluster.all("pods").stream().filter(pod -> Pods.isActive(pod) && Pods.isReady(pod)).toList();
  }

  private static void assertRuns(TestCluster cluster, int count, String tag) {
    assertThat(cluster.all("pods")).hasSize(count).isEqualTo(serving(cluster)).extracting(WorkloadFixtures::tag)
        .containsOnly(tag);
  }

  private static void assertReports(JsonObject workload, long count, String... fields) {
    assertThat(fields)
        .allSatisfy(field -> assertThat(WorkloadSpecs.reported(workload, field)).as(field).isEqualTo(count));
    assertThat(WorkloadSpecs.reported(workload, "observedGeneration")).isEqualTo(Metadata.generation(workload));
  }
}
