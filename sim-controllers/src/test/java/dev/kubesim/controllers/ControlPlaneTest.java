package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.runtime.Cancellable;
import org.junit.jupiter.api.Test;

class ControlPlaneTest {
  private final TestCluster cluster = new TestCluster(1);

  @Test
  void anIdleControlPlaneHasThreeNodesAndNothingScheduled() {
    cluster.startControlPlane();
    cluster.pass(0);
    assertThat(cluster.names("nodes")).containsExactly("node-1", "node-2", "node-3");
    assertThat(cluster.requests).hasSizeLessThanOrEqualTo(4).allMatch(request -> request.method().equals("GET"));
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
  }

  @Test
  void eachComponentSignsItsRequests() {
    cluster.startControlPlane();
    cluster.create(replicaSet("shop", 1));
    cluster.pass(2);
    assertThat(cluster.requests).extracting(request -> request.headers().get("user-agent").split("/")[0])
        .containsOnly("kube-controller-manager", "kube-scheduler", "kubelet");
  }

  @Test
  void aCancelledControlPlaneDoesNothingAndItsSuccessorCatchesUp() {
    Cancellable first = cluster.startControlPlane();
    JsonObject old = cluster.create(replicaSet("old", 2));
    cluster.pass(2);
    first.cancel();
    cluster.requests.clear();
    cluster.delete(old);
    JsonObject set = cluster.create(replicaSet("shop", 1));
    cluster.pass(60);
    assertThat(cluster.requests).isEmpty();

    cluster.startControlPlane();
    cluster.pass(3);
    assertThat(cluster.all("pods")).hasSize(1).isEqualTo(cluster.activePodsOf(set)).allMatch(Pods::isReady);
  }

  @Test
  void anUnknownNameIsRefusedBeforeAnythingStarts() {
    assertThatIllegalArgumentException().isThrownBy(() -> cluster.startControlPlane("replicasets"))
        .withMessageStartingWith(
            "there is no built-in controller \"replicasets\"; there are: ")
        .withMessageContaining("scheduler, kubelet");
    assertThat(cluster.all("nodes")).isEmpty();
  }
}
