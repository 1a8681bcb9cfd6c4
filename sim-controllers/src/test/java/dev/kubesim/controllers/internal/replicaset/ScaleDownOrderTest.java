package dev.kubesim.controllers.internal.replicaset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Conditions;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScaleDownOrderTest {
  private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");

  @Test
  void healthComesBeforeDeletionCost() {
    JsonObject pending = cost(unready("pending", 60), 9).withPath(Json.of("Pending"), "status", "phase");
    JsonObject unscheduled = on("", pending).withPath(Json.of("unscheduled"), "metadata", "name");
    assertThat(order(List.of(), ready("healthy", 1), cost(ready("cheap", 60), -1), cost(unready("unready", 60), 9),
        pending, unscheduled)).containsExactly("unscheduled", "pending", "unready", "cheap", "healthy");
  }

  @Test
  void agesTieUnlessTheyDifferInBinaryLogarithm() {
    assertThat(order(List.of(), ready("a", 60), ready("b", 40), ready("c", 30))).containsExactly("c", "a", "b");
  }

  @Test
  void crowdingCountsOnlyAmongRelatedPodsAndThenBeforeAge() {
    JsonObject[] pods = {ready("a", 60), ready("b", 60), on("node-2", ready("young", 1))};
    assertThat(order(List.of(), pods)).containsExactly("young", "a", "b");
    assertThat(order(List.of(pods), pods)).containsExactly("a", "b", "young");
  }

  @Test
  void restartsComeBeforeAge() {
    JsonObject crashing = unready("crashing", 60).withPath(JsonArray.of(JsonObject.EMPTY.with("restartCount", 2)),
        "status", "containerStatuses");
    assertThat(order(List.of(), unready("a-elder", 60), unready("newcomer", 1), crashing))
        .containsExactly("crashing", "newcomer", "a-elder");
  }

  private static List<String> order(List<JsonObject> related, JsonObject... pods) {
    return ScaleDownOrder.sort(List.of(pods), related.stream().map(Pods::nodeName).toList(), NOW).stream()
        .map(Metadata::name).toList();
  }

  private static JsonObject unready(String name, int age) {
    JsonObject metadata = JsonObject.EMPTY.with("name", name).with("uid", name).with("creationTimestamp",
        NOW.minusSeconds(age).toString());
    return on("node-1", JsonObject.EMPTY.with("metadata", metadata).withPath(Json.of("Running"), "status", "phase"));
  }

  private static JsonObject ready(String name, int age) {
    JsonObject pod = unready(name, age);
    return pod.with("status",
        Conditions.set(pod.object("status"), Conditions.of("Ready", true), NOW.minusSeconds(age).toString()));
  }

  private static JsonObject on(String node, JsonObject pod) {
    return pod.withPath(Json.of(node), "spec", "nodeName");
  }

  private static JsonObject cost(JsonObject pod, int cost) {
    return pod.withPath(Json.of(Integer.toString(cost)), "metadata", "annotations",
        "controller.kubernetes.io/pod-deletion-cost");
  }
}
