package dev.kubesim.samples.deep;

import dev.kubesim.samples.ConfigMapChanges;
import dev.kubesim.samples.Loop;
import dev.kubesim.samples.greeting.Greeting;
import dev.kubesim.samples.webapp.WebApp;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.util.function.Consumer;

/** The one resource that an operator serves, since its ConfigMaps have fixed names. */
record Singleton<T extends HasMetadata>(KubernetesClient client, Loop<T> loop, String name) {
  static Singleton<WebApp> shop(Records records) {
    return new Singleton<>(records.client(), new Loop<>(records.client(), WebApp.class), "shop");
  }

  static Singleton<Greeting> hello(Records records) {
    return new Singleton<>(records.client(), new Loop<>(records.client(), Greeting.class), "hello");
  }

  /** A fixed twin also mends ConfigMaps that somebody changes or deletes. Never returns. */
  void serve(boolean fixed, Consumer<T> reconciler) throws InterruptedException {
    if (fixed) {
      client.configMaps().inform(new ConfigMapChanges(_ -> loop.enqueue(name)));
    }
    loop.run(resource -> {
      if (resource.getMetadata().getName().equals(name)) {
        reconciler.accept(resource);
      }
    });
  }
}
