package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.Loop;
import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Its worker and its reporter take two locks in opposite orders, with nothing slow between the two. */
public final class LockOrder {
  private static final Object STATE = new Object();
  private static final Object METRICS = new Object();
  private static int reconciles;

  private LockOrder() {}

  public static void main(String[] args) throws InterruptedException {
    KubernetesClient client = Parts.client();
    ExecutorService reporter = Executors.newSingleThreadExecutor();
    boolean fixed = Parts.isFixed(args);
    new Loop<>(client, Greeting.class).run(greeting -> {
      reporter.execute(() -> withLocks(fixed ? STATE : METRICS, fixed ? METRICS : STATE,
          () -> System.out.println("reconciles: " + reconciles)));
      withLocks(STATE, METRICS, () -> reconciles++);
      Parts.answerIfUnchanged(client, greeting);
    });
  }

  private static void withLocks(Object first, Object second, Runnable action) {
    synchronized (first) {
      synchronized (second) {
        action.run();
      }
    }
  }
}
