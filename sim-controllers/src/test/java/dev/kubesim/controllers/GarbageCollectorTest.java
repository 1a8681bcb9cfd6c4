package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.configMap;
import static dev.kubesim.controllers.Manifests.held;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.ownedBy;
import static dev.kubesim.controllers.Manifests.widget;
import static dev.kubesim.controllers.Manifests.widgetVersion;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass(name = "started alone: {0}")
@ValueSource(booleans = {false, true})
class GarbageCollectorTest {
  private final TestCluster cluster = new TestCluster(1);

  GarbageCollectorTest(boolean alone) {
    if (alone) {
      cluster.start("garbagecollector", cluster.direct());
    } else {
      cluster.startControlPlane();
    }
    cluster.pass(1);
  }

  @AfterEach
  void nothingIsLeftPolling() {
    cluster.pass(60);
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
  }

  @Test
  void backgroundDeletionRunsDownALongChain() {
    JsonObject root = cluster.create(configMap("root"));
    JsonObject last = root;
    for (int i = 0; i < 300; i++) {
      last = cluster.create(configMap("link-" + i, last));
    }
    cluster.pass(1);
    assertThat(cluster.all("configmaps")).hasSize(301);
    cluster.delete(root);
    cluster.pass(1);
    assertThat(cluster.all("configmaps")).isEmpty();
  }

  @Test
  void aSecondOwnerKeepsTheObject() {
    JsonObject first = cluster.create(configMap("first"));
    JsonObject second = cluster.create(named("v1", "Secret", "second"));
    JsonObject shared = cluster.create(configMap("shared", first, second));
    cluster.delete(first);
    cluster.pass(1);
    assertThat(Metadata.owners(cluster.current(shared))).extracting(OwnerReference::name).containsExactly("second");
  }

  @Test
  void aNamesakeIsNotTheOwner() {
    JsonObject owner = cluster.create(configMap("owner"));
    cluster.create(configMap("child", owner));
    cluster.delete(owner);
    cluster.create(configMap("owner"));
    cluster.pass(1);
    assertThat(cluster.names("configmaps")).containsExactly("owner");
  }

  @Test
  void foregroundDeletionWaitsForAGrandchild() {
    JsonObject owner = cluster.create(configMap("owner"));
    JsonObject grandchild = cluster.create(held(configMap("grandchild", cluster.create(configMap("child", owner)))));
    cluster.delete(owner, "Foreground");
    cluster.pass(60);
    assertThat(cluster.all("configmaps")).hasSize(3).allMatch(Metadata::isBeingDeleted);
    cluster.letGo(grandchild);
    cluster.pass(1);
    assertThat(cluster.all("configmaps")).isEmpty();
  }

  @Test
  void foregroundDeletionBreaksACycle() {
    JsonObject first = cluster.create(configMap("first"));
    JsonObject second = cluster.create(configMap("second", first));
    cluster.patch(first, "{'metadata': {'ownerReferences': %s}}", Manifests.references(second));
    cluster.delete(first, "Foreground");
    cluster.pass(1);
    assertThat(cluster.all("configmaps")).isEmpty();
  }

  @Test
  void orphanDeletionLeavesDependentsWithNoOwner() {
    JsonObject owner = cluster.create(named("v1", "Secret", "owner"));
    JsonObject child = cluster.create(configMap("child", owner));
    cluster.delete(owner, "Orphan");
    cluster.pass(1);
    assertThat(cluster.exists(owner)).isFalse();
    assertThat(cluster.current(child).object("metadata").has("ownerReferences")).isFalse();
  }

  @Test
  void anOwnerInAnotherNamespaceIsNoOwnerButAClusterScopedOneIs() {
    JsonObject elsewhere = cluster.create(Manifests.in("kube-public", named("v1", "Secret", "elsewhere")));
    JsonObject role = cluster.create(named("rbac.authorization.k8s.io/v1", "ClusterRole", "system:shop"));
    cluster.create(configMap("lost", elsewhere));
    cluster.create(configMap("kept", role));
    cluster.pass(1);
    assertThat(cluster.names("configmaps")).containsExactly("kept");
    cluster.delete(role);
    cluster.pass(1);
    assertThat(cluster.all("configmaps")).isEmpty();
  }

  @Test
  void aClusterScopedObjectIsNeverCollectedForANamespacedOwner() {
    JsonObject owner = cluster.create(configMap("owner"));
    JsonObject role = cluster.create(ownedBy(named("rbac.authorization.k8s.io/v1", "ClusterRole", "shop"), owner));
    cluster.delete(owner);
    cluster.pass(60);
    assertThat(cluster.exists(role)).isTrue();
  }

  @Test
  void anOwnerOfAnUnknownKindIsJudgedOnceTheKindIsInstalled() {
    JsonObject child = cluster.create(configMap("child", widget("ghost").withPath(Json.of("1"), "metadata", "uid")));
    cluster.pass(60);
    assertThat(cluster.exists(child)).isTrue();
    cluster.create(Manifests.widgetDefinition());
    cluster.pass(5);
    assertThat(cluster.exists(child)).isFalse();
  }

  @Test
  void followsADefinitionThatIsRemovedAndInstalledAgain() {
    for (int round = 0; round < 2; round++) {
      JsonObject definition = cluster.create(Manifests.widgetDefinition());
      cluster.pass(1);
      JsonObject child = cluster.create(configMap("child", cluster.create(widget("owner"))));
      cluster.pass(5);
      assertThat(cluster.exists(child)).isTrue();
      cluster.delete(definition);
      cluster.pass(30);
      assertThat(cluster.exists(child)).isFalse();
    }
  }

  @Test
  void withdrawingTheOwnersVersionDoesNotMakeItGone() {
    JsonObject definition = cluster.create(Manifests.widgetDefinition());
    cluster.pass(1);
    JsonObject owner = cluster.create(widget("owner"));
    JsonObject child = cluster.create(configMap("child", owner));
    cluster.pass(1);
    cluster.patch(definition, "{'spec': {'versions': [%s]}}", widgetVersion("v1", false, true));
    cluster.pass(10);
    cluster.patch(definition, "{'spec': {'versions': [%s, %s]}}", widgetVersion("v1", false, false),
        widgetVersion("v2", true, true));
    cluster.pass(60);
    assertThat(cluster.exists(child)).isTrue();
    cluster.delete(owner.with("apiVersion", "example.com/v2"));
    cluster.pass(60);
    assertThat(cluster.exists(child)).as("its reference names a version that is not served").isTrue();
  }

  @Test
  void anOwnersKindMayBeInLowerCase() {
    JsonObject owner = cluster.create(configMap("owner"));
    JsonObject child = cluster.create(configMap("child", owner.with("kind", "configmap")));
    cluster.pass(1);
    assertThat(cluster.exists(child)).isTrue();
    cluster.delete(owner);
    cluster.pass(1);
    assertThat(cluster.exists(child)).isFalse();
  }
}
