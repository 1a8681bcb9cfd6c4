package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import org.junit.jupiter.api.Test;

class AccountsTest {
  private static final String RBAC = "rbac.authorization.k8s.io/v1";

  private final TestCluster cluster = TestCluster.running();

  private JsonObject deployment(String account, String memory) {
    return named("apps/v1", "Deployment", "shop").with("spec", json("{'selector': {'matchLabels': {'a': 'b'}}, "
        + "'template': {'metadata': {'labels': {'a': 'b'}}, 'spec': {'serviceAccountName': '%s', 'containers': "
        + "[{'name': 'app', 'image': 'app:1', 'resources': {'limits': {'memory': '%s'}}}]}}}", account, memory));
  }

  @Test
  void aDeploymentHasNoPodsUntilTheirAccountExists() {
    JsonObject shop = cluster.create(deployment("robot", "1Gi"));
    cluster.pass(5);
    assertThat(cluster.all("pods")).isEmpty();
    assertThat(Conditions.find(cluster.current(shop).object("status"), "ReplicaFailure").text("message"))
        .endsWith("serviceaccount \"robot\" not found");

    cluster.create(named("v1", "ServiceAccount", "robot"));
    cluster.pass(30);
    assertThat(cluster.all("pods")).singleElement().asString().contains("kube-api-access-", "Running");
  }

  @Test
  void theSameAmountInOtherUnitsRollsNothingOut() {
    JsonObject shop = cluster.create(deployment("default", "1Gi"));
    cluster.pass(5);
    cluster.accepted(ApiRequest.put(cluster.path(shop), deployment("default", "1073741824")));
    cluster.pass(5);
    assertThat(cluster.all("replicasets")).hasSize(1);
  }

  @Test
  void aTokenSecretIsFilledInAndGoesWithItsAccount() {
    JsonObject robot = cluster.create(named("v1", "ServiceAccount", "robot"));
    JsonObject secret =
        cluster.create(named("v1", "Secret", "token").with("type", "kubernetes.io/service-account-token")
            .withPath(Json.of("robot"), "metadata", "annotations", "kubernetes.io/service-account.name"));
    cluster.pass(1);
    assertThat(cluster.current(secret).object("data").names()).containsExactly("ca.crt", "namespace", "token");

    cluster.delete(robot);
    cluster.pass(1);
    assertThat(cluster.exists(secret)).isFalse();
  }

  @Test
  void anAggregatedRoleGetsTheRulesOfThoseThatItSelects() {
    JsonObject rule = json("{'verbs': ['get'], 'apiGroups': ['example.com'], 'resources': ['widgets']}");
    cluster.create(named(RBAC, "ClusterRole", "widgets").with("rules", JsonArray.of(rule))
        .withPath(Json.of("true"), "metadata", "labels", "rbac.authorization.k8s.io/aggregate-to-view"));
    cluster.pass(1);
    assertThat(cluster.current(named(RBAC, "ClusterRole", "admin")).array("rules").items()).contains(rule);
  }
}
