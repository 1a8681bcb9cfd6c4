package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.site.Site;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Two workers each check a concurrent set and then add to it, so both can decide to make the one shared index. */
public final class CheckThenAct {
  private static final String INDEX = "index";
  private static final Set<String> CLAIMED = ConcurrentHashMap.newKeySet();

  private CheckThenAct() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    Loop<Site> sites = new Loop<>(client, Site.class);
    ExecutorService workers = Executors.newFixedThreadPool(2);
    sites.runByName(name -> workers.execute(() -> {
      try {
        if (sites.cached(name).isPresent() && claim(Parts.isFixed(args))) {
          ensureIndex(client);
        }
      } catch (KubernetesClientException e) {
        CLAIMED.remove(INDEX);
        sites.enqueue(name);
      }
    }));
  }

  private static boolean claim(boolean fixed) {
    if (fixed) {
      return CLAIMED.add(INDEX);
    }
    boolean free = !CLAIMED.contains(INDEX);
    CLAIMED.add(INDEX);
    return free;
  }

  private static void ensureIndex(KubernetesClient client) {
    if (client.configMaps().withLabel(INDEX).list().getItems().isEmpty()) {
      client.resource(new ConfigMapBuilder().withNewMetadata().withGenerateName("index-").addToLabels(INDEX, "sites")
          .endMetadata().build()).create();
    }
  }
}
