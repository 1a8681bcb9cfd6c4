package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Correct: puts every ConfigMap in the managed tier. */
public final class TierPolicy {
  private TierPolicy() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    new Loop<>(client, ConfigMap.class).run(map -> {
      if (!"managed".equals(map.getMetadata().getLabels().get("tier"))) {
        client.resource(map.edit().editMetadata().addToLabels("tier", "managed").endMetadata().build()).update();
      }
    });
  }
}
