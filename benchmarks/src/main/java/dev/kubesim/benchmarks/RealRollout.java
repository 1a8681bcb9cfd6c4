package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.time.Duration;

/** A rollout on a real control plane, in a namespace and on three Nodes that are made for it and then deleted. */
final class RealRollout implements Rollout {
  private static final String NAMESPACES = "/api/v1/namespaces";

  private final KubectlProxy server;
  private String namespace = "";

  RealRollout(KubectlProxy server) {
    this.server = server;
  }

  @Override
  public Duration time(int replicas) throws IOException, InterruptedException {
    namespace = Metadata.name(require(ApiRequest.post(NAMESPACES,
        JsonObject.EMPTY.withPath(Json.of("kubesim-rollout-"), "metadata", "generateName"))));
    try {
      return RealNodes.<Duration, IOException>during(server, namespace, () -> Rollout.super.time(replicas));
    } finally {
      server.send(ApiRequest.delete(NAMESPACES + "/" + namespace));
    }
  }

  @Override
  public String namespace() {
    return namespace;
  }

  @Override
  public JsonObject require(ApiRequest request) throws IOException, InterruptedException {
    return server.require(request);
  }

  @Override
  public void pass(Duration time) throws InterruptedException {
    Thread.sleep(time);
  }
}
