package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.ConfigMapChanges;
import dev.kubesim.samples.Loop;
import dev.kubesim.samples.site.Site;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;

/** Mirrors each Site elsewhere. It cleans up on the delete event, which a process that is down never gets. */
public final class MissedDelete {
  private static final String ELSEWHERE = "kube-public";

  private MissedDelete() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    Loop<Site> sites = new Loop<>(client, Site.class);
    if (Parts.isFixed(args)) {
      client.configMaps().inNamespace(ELSEWHERE).withLabel("mirror")
          .inform(new ConfigMapChanges(mirror -> sites.enqueue(mirror.getMetadata().getName())));
    }
    sites.runByName(name -> sites.cached(name).ifPresentOrElse(
        site -> Parts.apply(client, new ConfigMapBuilder().withNewMetadata().withNamespace(ELSEWHERE).withName(name)
            .addToLabels("mirror", "site").endMetadata().addToData("title", site.getSpec().title()).build()),
        () -> client.configMaps().inNamespace(ELSEWHERE).withName(name).delete()));
  }
}
