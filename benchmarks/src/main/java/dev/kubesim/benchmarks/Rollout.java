package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.time.Duration;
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
    rollOut(replicas, "shop:1");
    long start = System.nanoTime();
    rollOut(replicas, "shop:2");
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** Returns when {@code kubectl rollout status} would. */
  private void rollOut(int replicas, String image) throws IOException, InterruptedException {
    String path = DEPLOYMENT.path(namespace()) + "/shop";
    JsonObject applied = require(ApiRequest.patch(path + "?fieldManager=benchmark", ApiRequest.APPLY_PATCH,
        Json.parseObject("""
            {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "shop"},
             "spec": {"replicas": %d, "selector": {"matchLabels": {"app": "shop"}},
              "template": {"metadata": {"labels": {"app": "shop"}},
               "spec": {"containers": [{"name": "main", "image": "%s"}]}}}}""".formatted(replicas, image))));
    for (long polls = LIMIT.dividedBy(POLL); polls > 0; polls--) {
      pass(POLL);
      JsonObject status = require(ApiRequest.get(path)).object("status");
      if (status.integer("observedGeneration", 0) == Metadata.generation(applied) && Stream
          .of("replicas", "updatedReplicas", "availableReplicas").allMatch(it -> status.integer(it, 0) == replicas)) {
        return;
      }
    }
    throw new IOException(
        "the rollout of " + image + " did not finish; are the controllers and the scheduler running?");
  }
}
