package dev.kubesim.samples.catalogue;

import dev.kubesim.samples.greeting.Greeting;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Uses a bare watch, and does not open another when the server says that its version is too old. */
public record RawWatch(KubernetesClient client, BlockingQueue<String> names,
    boolean fixed) implements Watcher<Greeting> {
  public static void main(String[] args) throws InterruptedException {
    RawWatch watcher = new RawWatch(Parts.client(), new LinkedBlockingQueue<>(List.of("")), Parts.isFixed(args));
    while (true) {
      String name = watcher.names.take();
      try {
        watcher.work(name);
      } catch (KubernetesClientException e) {
        Thread.sleep(Duration.ofSeconds(1));
        watcher.names.add(name);
      }
    }
  }

  /** The empty name stands for opening the watch. */
  private void work(String name) {
    if (name.isEmpty()) {
      client.resources(Greeting.class).watch(this);
    } else {
      Optional.ofNullable(client.resources(Greeting.class).withName(name).get())
          .ifPresent(greeting -> Parts.answerIfUnchanged(client, greeting));
    }
  }

  @Override
  public void eventReceived(Watcher.Action action, Greeting greeting) {
    names.add(greeting.getMetadata().getName());
  }

  @Override
  public void onClose(WatcherException cause) {
    if (fixed) {
      names.add("");
    }
  }
}
