package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.site.Site;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Writes its cached copy back without the resourceVersion, and so undoes any edit that the cache has not seen. */
public final class BlindOverwrite {
  private static final String ANNOTATION = "example.com/published-title";

  private BlindOverwrite() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    new Loop<>(client, Site.class).run(cached -> {
      Site site = client.getKubernetesSerialization().clone(cached);
      if (!Parts.isFixed(args)) {
        site.getMetadata().setResourceVersion(null);
      }
      site.getMetadata().getAnnotations().put(ANNOTATION, site.getSpec().title());
      client.resource(site).update();
    });
  }
}
