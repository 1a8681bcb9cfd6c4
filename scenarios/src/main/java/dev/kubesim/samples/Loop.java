package dev.kubesim.samples;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A plain controller's core: one worker that is told each name whose spec has changed, and retries errors. */
public final class Loop<T extends HasMetadata> implements ResourceEventHandler<T> {
  private static final Logger log = LoggerFactory.getLogger(Loop.class);

  private final SharedIndexInformer<T> informer;
  private final BlockingQueue<String> names = new LinkedBlockingQueue<>();

  public Loop(KubernetesClient client, Class<T> type) {
    informer = client.resources(type).runnableInformer(0);
    informer.addEventHandler(this).run();
  }

  public void enqueue(String name) {
    names.add(name);
  }

  /** Waits for a name that needs work. */
  public String take() throws InterruptedException {
    return names.take();
  }

  public Optional<T> cached(String name) {
    return Optional.ofNullable(informer.getStore().getByKey("default/" + name));
  }

  /** Reconciles the objects that exist. Never returns. */
  public void run(Consumer<T> reconciler) throws InterruptedException {
    runByName(name -> cached(name).ifPresent(reconciler));
  }

  /** Reconciles names, whether or not their objects still exist. Never returns. */
  public void runByName(Consumer<String> reconciler) throws InterruptedException {
    while (true) {
      String name = take();
      try {
        reconciler.accept(name);
      } catch (KubernetesClientException e) {
        log.warn("Could not reconcile {}, and will try again: {}", name, e.getMessage());
        Thread.sleep(Duration.ofSeconds(1));
        enqueue(name);
      }
    }
  }

  @Override
  public void onAdd(T object) {
    enqueue(object.getMetadata().getName());
  }

  @Override
  public void onUpdate(T before, T after) {
    Long generation = after.getMetadata().getGeneration();
    if (generation == null || !generation.equals(before.getMetadata().getGeneration())
        || !after.getMetadata().getUid().equals(before.getMetadata().getUid())) {
      onAdd(after);
    }
  }

  @Override
  public void onDelete(T object, boolean finalStateUnknown) {
    onAdd(object);
  }
}
