package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.net.HttpURLConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Retries a conflict, and only logs any other error, counting on the client to have retried all that could pass. */
public final class LoggedAndDropped {
  private static final Logger log = LoggerFactory.getLogger(LoggedAndDropped.class);

  private LoggedAndDropped() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    new Loop<>(client, Greeting.class).run(greeting -> {
      try {
        Parts.answerIfUnchanged(client, greeting);
      } catch (KubernetesClientException e) {
        if (Parts.isFixed(args) || e.getCode() == HttpURLConnection.HTTP_CONFLICT) {
          throw e;
        }
        log.error("Could not answer {}: {}", greeting.getMetadata().getName(), e.getMessage());
      }
    });
  }
}
