package dev.kubesim.fabric8;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.RequestTarget.Verb;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import org.junit.jupiter.api.Test;

/** The manual's example. */
@EnableKubesim // in place of @EnableKubernetesMockClient(crud = true) or @EnableKubeAPIServer
class ShopTest {
  KubernetesClient client;

  @Test
  void meetsAConflict(TestCluster cluster) {
    cluster.fail(FailRequests.to(Verb.CREATE, "configmaps").with(409).times(1));
    var settings = client.resource(new ConfigMapBuilder().withNewMetadata().withName("shop").endMetadata().build());

    assertThatThrownBy(settings::create).hasMessageContaining("409");
    assertThat(settings.create().getMetadata().getUid()).isNotEmpty();
  }
}
