package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;
import static dev.kubesim.controllers.Manifests.named;
import static dev.kubesim.controllers.Manifests.pod;
import static dev.kubesim.controllers.Manifests.replicaSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class ServiceTest {
  private final TestCluster cluster = TestCluster.running();

  static JsonObject service(String targetPort) {
    return named("v1", "Service", "shop").with("spec",
        json("{'selector': {'app': 'shop'}, 'ports': [{'port': 80, 'targetPort': %s}]}", targetPort));
  }

  static List<JsonObject> endpoints(TestCluster cluster) {
    return cluster.all("endpointslices").stream().flatMap(slice -> slice.array("endpoints").objects().stream())
        .toList();
  }

  @Test
  void slicesHoldAHundredPodsEachAndGoWithTheirService() {
    JsonObject service = cluster.create(service("8080"));
    JsonObject set = cluster.create(replicaSet("shop", 101));
    cluster.pass(3);
    assertThat(cluster.all("endpointslices")).extracting(slice -> slice.array("endpoints").size()).containsOnly(100, 1);
    cluster.scale(set, 0);
    cluster.pass(3);
    assertThat(cluster.all("endpointslices")).singleElement().matches(slice -> slice.array("endpoints").isEmpty());
    cluster.delete(service);
    cluster.pass(1);
    assertThat(cluster.all("endpointslices")).isEmpty();
    assertThat(cluster.all("endpoints")).isEmpty();
  }

  @Test
  void anUnreadyPodIsListedAsSuchUnderItsNamedPort() {
    cluster.create(service("'http'"));
    cluster.create(pod("web",
        "'containers': [{'name': 'main', 'image': 'a:unready', 'ports': [{'name': 'http', 'containerPort': 9}]}]"));
    cluster.pass(2);
    assertThat(endpoints(cluster)).extracting(it -> it.object("conditions"))
        .containsExactly(json("{'ready': false, 'serving': false, 'terminating': false}"));
    JsonObject subset = cluster.all("endpoints").get(0).array("subsets").objects().get(0);
    assertThat(subset.names()).containsOnly("notReadyAddresses", "ports");
    assertThat(subset.array("ports").objects()).containsExactly(json("{'port': 9, 'protocol': 'TCP'}"));
  }
}
