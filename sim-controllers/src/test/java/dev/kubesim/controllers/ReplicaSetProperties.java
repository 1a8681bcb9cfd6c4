package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Revision;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;

@PropertyDefaults(tries = 60, shrinking = ShrinkingMode.OFF)
class ReplicaSetProperties {
  private static final int STEPS = 8;

  @Property(seed = "1")
  void neverHasMorePodsThanItWasEverAskedFor(@ForAll long seed) {
    Storm storm = new Storm(seed, false);
    TestCluster cluster = storm.cluster;
    int[] wanted = {1 + storm.steps.below(4)};
    JsonObject set = cluster.create(replicaSet("shop", wanted[0]));
    afterEachPodWrite(cluster, set, count -> assertThat(count).isLessThanOrEqualTo(wanted[0]));
    for (int step = 0; step < STEPS; step++) {
      storm.blow();
      if (storm.steps.chance(0.3)) {
        wanted[0] += storm.steps.below(3);
        cluster.scale(set, wanted[0]);
      } else {
        disturbAPod(storm, set);
      }
    }
    assertConverges(storm, set, wanted[0]);
  }

  @Property(seed = "2")
  void neverDeletesMoreThanItWasAskedTo(@ForAll long seed) {
    Storm storm = new Storm(seed, false);
    int[] wanted = {STEPS + 1};
    JsonObject set = storm.cluster.create(replicaSet("shop", wanted[0]));
    storm.settle();
    afterEachPodWrite(storm.cluster, set, count -> assertThat(count).isGreaterThanOrEqualTo(wanted[0]));
    for (int step = 0; step < STEPS; step++) {
      wanted[0] -= storm.steps.below(2);
      storm.cluster.scale(set, wanted[0]);
      storm.blow();
    }
    assertConverges(storm, set, wanted[0]);
  }

  @Property(seed = "3")
  void convergesAfterAnyScalingEvenWhenRepliesAreLost(@ForAll long seed) {
    scaleAtRandom(new Storm(seed, true));
  }

  @Property(seed = "4", tries = 15)
  void theSameSeedGivesTheSameRevisions(@ForAll long seed) {
    assertThat(history(seed)).isNotEmpty().isEqualTo(history(seed)).isNotEqualTo(history(seed + 1));
  }

  private static List<String> history(long seed) {
    Storm storm = new Storm(seed, true);
    List<String> history = new ArrayList<>();
    storm.cluster.server.onRevision(revision -> history.add(storm.cluster.loop.elapsedNanos() + " " + revision));
    JsonObject set = scaleAtRandom(storm);
    storm.cluster.delete(set, "Foreground");
    storm.blow();
    storm.settle();
    return history;
  }

  private static JsonObject scaleAtRandom(Storm storm) {
    int wanted = 3;
    JsonObject set = storm.cluster.create(replicaSet("shop", wanted));
    for (int step = 0; step < STEPS; step++) {
      storm.blow();
      disturbAPod(storm, set);
      wanted = storm.steps.below(6);
      storm.cluster.scale(set, wanted);
    }
    assertConverges(storm, set, wanted);
    return set;
  }

  private static void disturbAPod(Storm storm, JsonObject set) {
    List<JsonObject> pods = storm.cluster.activePodsOf(set);
    if (pods.isEmpty()) {
      return;
    }
    JsonObject pod = storm.steps.oneOf(pods);
    if (storm.steps.chance(0.7)) {
      storm.cluster.delete(pod);
    } else {
      storm.cluster.accepted(ApiRequest.patch(storm.cluster.path(pod) + "/status", ApiRequest.MERGE_PATCH,
          Manifests.json("{'status': {'phase': 'Failed'}}")));
    }
  }

  private static void afterEachPodWrite(TestCluster cluster, JsonObject set, IntConsumer check) {
    cluster.server.onRevision((Revision revision) -> {
      if (revision.type().equals(Pods.TYPE)) {
        check.accept(cluster.activePodsOf(set).size());
      }
    });
  }

  private static void assertConverges(Storm storm, JsonObject set, int replicas) {
    storm.settle();
    List<JsonObject> pods = storm.cluster.activePodsOf(set);
    assertThat(pods).hasSize(replicas).allMatch(Pods::isReady);
    assertThat(pods).extracting(pod -> pod.object("status").text("podIP")).doesNotHaveDuplicates();
    assertThat(storm.cluster.all("pods")).noneMatch(pod -> pod.object("metadata").has("deletionTimestamp"));
    JsonObject status = storm.cluster.current(set).object("status");
    assertThat(List.of("replicas", "readyReplicas", "availableReplicas"))
        .allSatisfy(field -> assertThat(status.integer(field, 0)).as(field).isEqualTo(replicas));
    assertThat(status.has("conditions")).isFalse();
  }
}
