package dev.kubesim.benchmarks;

import dev.kubesim.samples.timed.PodCounter;
import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.Watch;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.javaoperatorsdk.operator.Operator;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Takes the operator through the comparison's steps against a server on a socket. It waits on a watch, and all runs
 * share one client and its connections, which spares the peer what a real restart would cost.
 */
final class Peer implements Watcher<Pod>, AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final KubernetesClient client;
  private final Watch watch;
  private final Set<String> pods = new HashSet<>();

  /** The client's namespace must be empty. */
  Peer(KubernetesClient client) {
    this.client = client;
    // A real server needs a storage feature for a watch with no version, which not every etcd has.
    this.watch = client.pods().withResourceVersion(client.pods().list().getMetadata().getResourceVersion()).watch(this);
  }

  /** The time of one run, without clearing up after it. */
  Duration run() throws InterruptedException, TimeoutException {
    WebApp app = new WebApp();
    app.setMetadata(new ObjectMetaBuilder().withName("shop").withNamespace(client.getNamespace()).build());
    app.setSpec(new WebApp.Spec(5, "shop:1"));
    long start = System.nanoTime();
    Operator operator = start();
    try {
      client.resource(app).create();
      await(5);
      scale(app, 2);
      operator.stop();
      operator = start();
      scale(app, 4);
      return Duration.ofNanos(System.nanoTime() - start);
    } finally {
      operator.stop();
      client.resource(app).delete();
      client.pods().list().getItems().forEach(pod -> client.resource(pod).delete());
      await(0);
    }
  }

  private Operator start() {
    Operator operator = new Operator(settings -> settings.withKubernetesClient(client).withCloseClientOnStop(false));
    operator.register(new PodCounter());
    operator.start();
    return operator;
  }

  private void scale(WebApp app, int replicas) throws InterruptedException, TimeoutException {
    client.resource(app).patch(PatchContext.of(PatchType.JSON),
        "[{\"op\": \"replace\", \"path\": \"/spec/replicas\", \"value\": " + replicas + "}]");
    await(replicas);
  }

  private synchronized void await(int count) throws InterruptedException, TimeoutException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (pods.size() != count) {
      if (System.nanoTime() >= deadline) {
        throw new TimeoutException("there are " + pods.size() + " Pods, and not " + count);
      }
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }

  @Override
  public synchronized void eventReceived(Watcher.Action action, Pod pod) {
    if (action == Watcher.Action.DELETED) {
      pods.remove(pod.getMetadata().getUid());
    } else if (action == Watcher.Action.ADDED) {
      pods.add(pod.getMetadata().getUid());
    }
    notifyAll();
  }

  @Override
  public void onClose(WatcherException cause) {
    System.err.println("warning: the watch of Pods ended: " + cause);
  }

  @Override
  public void close() {
    watch.close();
  }
}
