package dev.kubesim.samples.billing;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Queues every Order that the informer reports. While this process leads, a worker thread bills them. */
final class OrderLoop implements ResourceEventHandler<Order> {
  private static final Logger log = LoggerFactory.getLogger(OrderLoop.class);
  private static final Duration RETRY_DELAY = Duration.ofSeconds(1);

  private final KubernetesClient client = new KubernetesClientBuilder().build();
  private final SharedIndexInformer<Order> orders = client.resources(Order.class).runnableInformer(0);
  private final BlockingQueue<String> keys = new LinkedBlockingQueue<>();
  private final BiConsumer<KubernetesClient, Order> bill;

  /** {@code bill} may be given the same Order many times. */
  OrderLoop(BiConsumer<KubernetesClient, Order> bill) {
    this.bill = bill;
  }

  /** Waits for the Lease, and ends the process on losing it. */
  void run() {
    orders.addEventHandler(this).run();
    String identity = Objects.requireNonNullElseGet(System.getenv("HOSTNAME"), () -> UUID.randomUUID().toString());
    Duration lease = Duration.ofSeconds(Long.parseLong(System.getenv().getOrDefault("LEASE_SECONDS", "15")));
    var callbacks = new LeaderCallbacks(() -> new Thread(this::work, "billing-worker").start(), () -> System.exit(1),
        leader -> log.info("{} leads", leader));
    var election = new LeaderElectionConfigBuilder().withName("billing")
        .withLock(new LeaseLock(client.getNamespace(), "billing", identity)).withLeaseDuration(lease)
        .withRenewDeadline(lease.multipliedBy(2).dividedBy(3)).withRetryPeriod(lease.multipliedBy(2).dividedBy(15))
        .withLeaderCallbacks(callbacks).build();
    client.leaderElector().withConfig(election).build().run();
  }

  private void work() {
    try {
      while (true) {
        process(keys.take());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void process(String key) throws InterruptedException {
    Order order = orders.getStore().getByKey(key);
    if (order == null) {
      return;
    }
    try {
      bill.accept(client, order);
    } catch (KubernetesClientException e) {
      log.warn("Could not bill {}, and will try again: {}", key, e.getMessage());
      Thread.sleep(RETRY_DELAY);
      keys.add(key);
    }
  }

  @Override
  public void onAdd(Order order) {
    keys.add(Cache.metaNamespaceKeyFunc(order));
  }

  @Override
  public void onUpdate(Order before, Order after) {
    onAdd(after);
  }

  @Override
  public void onDelete(Order order, boolean finalStateUnknown) {
    // The garbage collector removes its invoice.
  }
}
