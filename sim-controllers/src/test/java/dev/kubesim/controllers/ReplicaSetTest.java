package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.pod;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class ReplicaSetTest {
  @Test
  void makesPodsAndReportsThem() {
    TestCluster cluster = TestCluster.running();
    JsonObject set = cluster.create(replicaSet("shop", 3));
    cluster.pass(2);

    assertThat(cluster.activePodsOf(set)).hasSize(3).allMatch(Pods::isReady);
    assertThat(cluster.current(set).object("status")).isEqualTo(json("""
        {'replicas': 3, 'fullyLabeledReplicas': 3, 'readyReplicas': 3, 'availableReplicas': 3,
         'observedGeneration': 1}"""));
    assertThat(cluster.events(set)).containsExactlyInAnyOrderElementsOf(cluster.names("pods").stream()
        .map(name -> "replicaset-controller SuccessfulCreate: Created pod: " + name).toList());
  }

  @Test
  void scalesDownByRemovingUnreadyPodsFirst() {
    TestCluster cluster = TestCluster.running();
    cluster.create(pod("healthy", ""));
    cluster.create(pod("unscheduled", "'nodeSelector': {'no-such': 'node'}"));
    JsonObject set = cluster.create(replicaSet("shop", 2));
    cluster.pass(2);
    cluster.scale(set, 1);
    cluster.pass(2);

    assertThat(cluster.names("pods")).containsExactly("healthy");
    assertThat(cluster.events(set)).containsExactly("replicaset-controller SuccessfulDelete: Deleted pod: unscheduled");
  }

  @Test
  void adoptsBarePodsButNotAnothersAndReleasesRelabelledOnes() {
    TestCluster cluster = TestCluster.running();
    JsonObject bare = cluster.create(pod("bare", ""));
    JsonObject set = cluster.create(replicaSet("shop", 2));
    cluster.pass(2);
    JsonObject rival = cluster.create(replicaSet("rival", 1));
    cluster.pass(2);
    assertThat(cluster.activePodsOf(set)).hasSize(2).extracting(Metadata::name).contains("bare");
    assertThat(cluster.activePodsOf(rival)).hasSize(1);
    assertThat(cluster.current(set).object("status").integer("fullyLabeledReplicas", 0)).isOne();

    cluster.patch(bare, "{'metadata': {'labels': {'app': 'debug'}}}");
    cluster.pass(2);
    assertThat(Metadata.owners(cluster.current(bare))).isEmpty();
    assertThat(cluster.activePodsOf(set)).hasSize(2);
  }

  @Test
  void doesNotAdoptBackItsOrphansWhileItsCacheHidesItsDeletion() {
    TestCluster cluster = TestCluster.running("replicaset");
    JsonObject set = cluster.create(replicaSet("shop", 2));
    cluster.start("replicaset", deafTo("replicasets", cluster));
    cluster.pass(2);
    List<String> pods = cluster.names("pods");
    cluster.delete(set, "Orphan");
    cluster.pass(10);

    assertThat(cluster.exists(set)).isFalse();
    assertThat(cluster.names("pods")).hasSize(2).isEqualTo(pods);
    assertThat(cluster.all("pods")).flatExtracting(Metadata::owners).isEmpty();
  }

  @Test
  void waitsForItsCreatesToShowUntilExpectationsTimeOut() {
    TestCluster cluster = TestCluster.running("replicaset");
    JsonObject set = cluster.create(replicaSet("shop", 2));
    cluster.start("replicaset", deafTo("pods", cluster));
    cluster.pass(1);
    cluster.patch(set, "{'metadata': {'labels': {'poke': 'yes'}}}");
    cluster.pass(298);
    assertThat(cluster.all("pods")).hasSize(2);
    cluster.pass(2);
    assertThat(cluster.all("pods")).hasSize(4);
  }

  @Test
  void createsInBatchesThatDouble() {
    TestCluster cluster = TestCluster.running("replicaset");
    cluster.create(replicaSet("shop", 10));
    Map<Long, Integer> batches = new TreeMap<>();
    cluster.start("replicaset", (request, receiver) -> {
      if (createsPod(request)) {
        batches.merge(cluster.loop.elapsedNanos(), 1, Integer::sum);
      }
      return cluster.loop.schedule(Duration.ofMillis(1), () -> cluster.server.send(request, receiver));
    });
    cluster.pass(1);
    assertThat(batches.values()).containsExactly(1, 2, 4, 3);
  }

  @Test
  void aRefusedPodCostsOneRequestATryAndShowsAsACondition() {
    TestCluster cluster = TestCluster.running("replicaset");
    JsonObject set = cluster.create(replicaSet("shop", 50));
    List<ApiRequest> refused = new ArrayList<>();
    cluster.start("replicaset", (request, receiver) -> {
      if (!createsPod(request) || cluster.loop.elapsedNanos() > Duration.ofSeconds(10).toNanos()) {
        return cluster.server.send(request, receiver);
      }
      refused.add(request);
      receiver.onResponse(ApiResponse.of(403, json("{'message': 'exceeded quota'}")));
      return () -> {};
    });
    cluster.pass(10);
    assertThat(refused).hasSizeBetween(5, 15);
    JsonObject condition = Conditions.find(cluster.current(set).object("status"), "ReplicaFailure");
    assertThat(condition.text("reason") + ": " + condition.text("message")).isEqualTo("FailedCreate: exceeded quota");
    assertThat(cluster.events(set))
        .containsExactly("replicaset-controller FailedCreate: Error creating: exceeded quota");
    assertThat(cluster.all("events").get(0).integer("count", 0)).isEqualTo(refused.size());

    cluster.pass(30);
    assertThat(cluster.activePodsOf(set)).hasSize(50);
    assertThat(cluster.current(set).object("status").has("conditions")).isFalse();
    assertThat(cluster.events(set)).hasSize(1 + 9 + 1).last().asString().contains("(combined from similar events): ");
    assertThat(
        cluster.all("events").stream().filter(it -> it.object("involvedObject").text("kind").equals("ReplicaSet"))
            .mapToLong(it -> it.integer("count", 0)).sum())
        .as("a flood of Events is cut short").isEqualTo(25);
  }

  @Test
  void podsBecomeAvailableAfterMinReadySeconds() {
    TestCluster cluster = TestCluster.running();
    JsonObject set = cluster.create(replicaSet("shop", 2).withPath(Json.of(30), "spec", "minReadySeconds"));
    cluster.pass(29);
    assertThat(cluster.current(set).object("status").integer("readyReplicas", 0)).isEqualTo(2);
    assertThat(cluster.current(set).object("status").has("availableReplicas")).isFalse();
    cluster.pass(2);
    assertThat(cluster.current(set).object("status").integer("availableReplicas", 0)).isEqualTo(2);
  }

  @Test
  void theObserverSeesEachReconcileItsReadAndItsRequests() {
    TestCluster cluster = TestCluster.running("replicaset");
    cluster.create(replicaSet("shop", 1));
    List<String> seen = new ArrayList<>();
    ControllerObserver observer = new ControllerObserver() {
      @Override
      public Reconcile reconcileStarted(JsonObject subject, Connection connection) {
        seen.add("start " + subject.text("kind"));
        return new Reconcile() {
          @Override
          public Connection connection() {
            return (request, receiver) -> {
              seen.add(request.method() + " " + request.uri().substring(request.uri().lastIndexOf('/')));
              return connection.send(request, receiver);
            };
          }

          @Override
          public void cacheRead(Cache cache) {
            seen.add("read " + cache.objects().size() + " " + cache.type().plural());
          }

          @Override
          public void ended(boolean failed) {
            seen.add(failed ? "failed" : "done");
          }
        };
      }
    };
    BuiltinControllers.start("replicaset",
        new ControllerContext(cluster.loop, cluster.server, cluster.choices, observer));
    cluster.pass(2);
    assertThat(seen).startsWith("start ReplicaSet", "read 0 pods", "POST /pods", "PUT /status", "done",
        "start ReplicaSet", "read 1 pods");
  }

  private static boolean createsPod(ApiRequest request) {
    return request.method().equals("POST") && request.uri().endsWith("/pods");
  }

  /** A connection on which the watch of one resource never delivers anything. */
  private static Connection deafTo(String plural, TestCluster cluster) {
    return (request, receiver) -> request.uri().contains(plural + "?watch")
        ? () -> {}
        : cluster.server.send(request, receiver);
  }
}
