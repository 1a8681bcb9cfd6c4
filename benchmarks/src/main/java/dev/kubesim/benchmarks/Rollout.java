package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.time.Duration;

/** A rolling update of one Deployment with the default strategy, on some cluster. */
interface Rollout {
  String NAME = "shop";

  /** Creates the Deployment, or replaces its spec, and returns once {@code kubectl rollout status} would. */
  void rollOut(JsonObject deployment) throws IOException, InterruptedException;

  /** The wall time from the change of image until the rollout is complete. The first Pods are not timed. */
  default Duration time(int replicas) throws IOException, InterruptedException {
    rollOut(deployment(replicas, "shop:1"));
    long start = System.nanoTime();
    rollOut(deployment(replicas, "shop:2"));
    return Duration.ofNanos(System.nanoTime() - start);
  }

  private static JsonObject deployment(int replicas, String image) {
    return Json.parseObject("""
        {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "%s"},
         "spec": {"replicas": %d, "selector": {"matchLabels": {"app": "shop"}},
          "template": {"metadata": {"labels": {"app": "shop"}},
           "spec": {"containers": [{"name": "main", "image": "%s"}]}}}}""".formatted(NAME, replicas, image));
  }
}
