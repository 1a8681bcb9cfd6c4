package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.site.Site;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Edits the cached object itself. If the write then fails, the retry finds the edit cached and takes it for done. */
public final class MutatedCache {
  private static final String ANNOTATION = "example.com/published-title";

  private MutatedCache() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    new Loop<>(client, Site.class).run(cached -> {
      Site site = Parts.isFixed(args) ? client.getKubernetesSerialization().clone(cached) : cached;
      String title = site.getSpec().title();
      if (!title.equals(site.getMetadata().getAnnotations().put(ANNOTATION, title))) {
        client.resource(site).update();
      }
    });
  }
}
