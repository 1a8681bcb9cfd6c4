package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;

/** Ignores a conflict, counting on the other writer's event. That has no new generation, so is filtered out. */
public final class SwallowedConflict {
  private SwallowedConflict() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    new Loop<>(client, Greeting.class).run(greeting -> {
      try {
        Parts.answerIfUnchanged(client, greeting);
      } catch (KubernetesClientException e) {
        if (Parts.isFixed(args) || e.getCode() != HttpURLConnection.HTTP_CONFLICT) {
          throw e;
        }
      }
    });
  }
}
