package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** Lets two workers reconcile the same Greeting at once, so the slower writes an older status over a newer. */
public final class OvertakingWorkers {
  private OvertakingWorkers() {}

  public static void main(String[] args) {
    KubernetesClient client = Parts.client();
    Loop<Greeting> greetings = new Loop<>(client, Greeting.class);
    int workers = Parts.isFixed(args) ? 1 : 2;
    ExecutorService pool = Executors.newFixedThreadPool(workers);
    for (int i = 0; i < workers; i++) {
      pool.execute(() -> work(client, greetings));
    }
  }

  private static void work(KubernetesClient client, Loop<Greeting> greetings) {
    try {
      greetings.run(greeting -> {
        // Stands for the time that it takes to work the answer out.
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(Duration.ofMillis(300).toNanos()));
        client.resource(Parts.answer(greeting)).subresource("status")
            .patch(new PatchContext.Builder().withPatchType(PatchType.SERVER_SIDE_APPLY).withForce(true).build());
      });
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
