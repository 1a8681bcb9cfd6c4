package dev.kubesim.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RolloutTest {
  @Test
  void theSimulatedRolloutEndsWithOnlyNewPodsLeftToRun() throws Exception {
    SimulatedRollout rollout = new SimulatedRollout();
    rollout.time(20);

    assertThat(rollout.require(ApiRequest.get("/api/v1/pods")).array("items").objects())
        .filteredOn(pod -> !Metadata.isBeingDeleted(pod))
        .extracting(pod -> pod.object("spec").array("containers").objects().get(0).text("image")).hasSize(20)
        .containsOnly("shop:2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "https://cluster.invalid", "https://127.0.0.1.invalid", "https://localhost@a.invalid"})
  void aServerThatIsNotOnLoopbackIsRefused(String server) {
    assertThatIOException().isThrownBy(() -> KubectlProxy.requireLoopback(server))
        .withMessageContaining("not on loopback");
  }
}
