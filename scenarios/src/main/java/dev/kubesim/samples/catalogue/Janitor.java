package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Deletes expired ConfigMaps by name. Its cache may still show one that has since been replaced. */
public final class Janitor {
  private Janitor() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    new Loop<>(client, ConfigMap.class).run(map -> {
      if (!map.getMetadata().getLabels().containsKey("expired")) {
        return;
      }
      if (Parts.isFixed(args)) {
        client.resource(map).lockResourceVersion(map.getMetadata().getResourceVersion()).delete();
      } else {
        client.resource(map).delete();
      }
    });
  }
}
