package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.function.Consumer;

/** Has nothing around a reconcile to catch an error, so the first conflict kills its only worker. */
public final class FragileWorker {
  private FragileWorker() {}

  public static void main(String[] args) {
    KubernetesClient client = Parts.client();
    Loop<Greeting> greetings = new Loop<>(client, Greeting.class);
    Consumer<Greeting> reconciler = greeting -> Parts.answerIfUnchanged(client, greeting);
    new Thread(() -> {
      try {
        if (Parts.isFixed(args)) {
          greetings.run(reconciler);
        }
        while (true) {
          greetings.cached(greetings.take()).ifPresent(reconciler);
        }
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }, "worker").start();
  }
}
