package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.configMap;
import static dev.kubesim.controllers.Manifests.held;
import static dev.kubesim.controllers.Manifests.in;
import static dev.kubesim.controllers.Manifests.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import org.junit.jupiter.api.Test;

class NamespaceTest {
  private final TestCluster cluster = TestCluster.running();
  private final JsonObject team = cluster.create(named("v1", "Namespace", "team"));

  @Test
  void emptiesANamespaceOfEveryKindAndRemovesIt() {
    cluster.create(Manifests.widgetDefinition());
    cluster.pass(1);
    cluster.create(in("team", Manifests.widget("gadget")));
    cluster.create(in("team", Manifests.replicaSet("shop", 2)));
    cluster.create(Manifests.widget("bystander"));
    cluster.pass(2);
    cluster.delete(team);
    cluster.pass(10);

    assertThat(cluster.exists(team)).isFalse();
    assertThat(cluster.names("widgets")).containsExactly("bystander");
    assertThat(cluster.all("pods")).isEmpty();
    assertThat(cluster.all("events")).isEmpty();
  }

  @Test
  void touchesNothingElseWhileAPodIsHeld() {
    JsonObject pod = cluster.create(in("team", held(named("v1", "Pod", "held").with("spec",
        Manifests.json("{'containers': [{'name': 'app', 'image': 'app:1'}]}")))));
    JsonObject settings = cluster.create(in("team", configMap("settings")));
    cluster.delete(team);
    cluster.pass(120);
    assertThat(cluster.exists(settings)).isTrue();
    assertThat(WorkloadFixtures.conditions(cluster.current(team))).contains(
        "NamespaceContentRemaining=False/ContentRemoved", "NamespaceFinalizersRemaining=False/ContentHasNoFinalizers");

    cluster.letGo(pod);
    cluster.pass(60);
    assertThat(cluster.exists(team)).isFalse();
  }

  @Test
  void saysWhichFinalizerItIsWaitingFor() {
    JsonObject stuck = cluster.create(in("team", held(configMap("stuck"))));
    cluster.delete(team);
    cluster.pass(600);
    JsonObject status = cluster.current(team).object("status");
    assertThat(Conditions.find(status, "NamespaceContentRemaining").text("message"))
        .isEqualTo("Some resources are remaining: configmaps. has 1 resource instances");
    assertThat(Conditions.find(status, "NamespaceFinalizersRemaining").text("message"))
        .endsWith("example.com/hold in 1 resource instances");

    assertThat(Conditions.find(status, "NamespaceDeletionContentFailure").text("status")).isEqualTo("False");
    cluster.letGo(stuck);
    cluster.pass(30);
    assertThat(cluster.exists(team)).isFalse();
  }
}
