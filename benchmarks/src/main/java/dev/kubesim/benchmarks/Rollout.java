package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A rolling update of one Deployment with the default strategy, on some cluster. */
interface Rollout {
  ResourceType DEPLOYMENT = new ResourceType("apps", "v1", "Deployment", "deployments", true);
  Duration POLL = Duration.ofMillis(100);
  Duration LIMIT = Duration.ofMinutes(15);

  String namespace();

  /** The answer to a request that must succeed. */
  JsonObject require(ApiRequest request) throws IOException, InterruptedException;

  /** Lets that much of the cluster's time pass. */
  void pass(Duration time) throws InterruptedException;

  /** The wall time from the change of image until the rollout is complete. The first Pods are not timed. */
  default Duration time(int replicas) throws IOException, InterruptedException {
    rollOut(List.of("shop"), replicas, "shop:1");
    long start = System.nanoTime();
    rollOut(List.of("shop"), replicas, "shop:2");
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** Applies Deployments of these names, and returns when {@code kubectl rollout status} would for all of them. */
  default void rollOut(List<String> names, int replicas, String image) throws IOException, InterruptedException {
    Map<String, Long> generations = new LinkedHashMap<>();
    for (String name : names) {
      String path = DEPLOYMENT.path(namespace()) + "/" + name;
      generations.put(path,
          Metadata.generation(require(ApiRequest.patch(path + "?fieldManager=benchmark", ApiRequest.APPLY_PATCH,
              Json.parseObject("""
                  {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "%1$s"},
                   "spec": {"replicas": %2$d, "selector": {"matchLabels": {"app": "%1$s"}},
                    "template": {"metadata": {"labels": {"app": "%1$s"}},
                     "spec": {"containers": [{"name": "main", "image": "%3$s"}]}}}}""".formatted(name, replicas,
                  image))))));
    }
    long polls = LIMIT.dividedBy(POLL);
    for (Map.Entry<String, Long> applied : generations.entrySet()) {
      while (!isComplete(require(ApiRequest.get(applied.getKey())).object("status"), applied.getValue(), replicas)) {
        if (polls-- == 0) {
          throw new IOException(
              "the rollout of " + image + " did not finish; are the controllers and the scheduler running?");
        }
        pass(POLL);
      }
    }
  }

  private static boolean isComplete(JsonObject status, long generation, int replicas) {
    return status.integer("observedGeneration", 0) == generation
        && Stream.of("replicas", "updatedReplicas", "availableReplicas")
            .allMatch(it -> status.integer(it, 0) == replicas);
  }
}
