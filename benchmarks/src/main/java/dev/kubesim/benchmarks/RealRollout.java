package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A rollout on a real control plane, in a namespace and on three Nodes that are made for it and then deleted. */
final class RealRollout implements Rollout {
  private static final String NODES = "/api/v1/nodes";
  private static final String NAMESPACES = "/api/v1/namespaces";
  private static final int NODE_COUNT = 3;

  private final KubectlProxy server;
  private String namespace = "";

  RealRollout(KubectlProxy server) {
    this.server = server;
  }

  @Override
  public Duration time(int replicas) throws IOException, InterruptedException {
    namespace = Metadata.name(require(ApiRequest.post(NAMESPACES,
        JsonObject.EMPTY.withPath(Json.of("kubesim-rollout-"), "metadata", "generateName"))));
    List<String> made = new ArrayList<>(List.of(NAMESPACES + "/" + namespace));
    InstantKubelet kubelet = new InstantKubelet(server, namespace);
    try {
      for (int i = 1; i <= NODE_COUNT; i++) {
        String name = namespace + "-" + i;
        require(ApiRequest.post(NODES, NodeManifest.ready(name, Map.of(), List.of(), Map.of())));
        made.add(NODES + "/" + name);
        // Admission taints a new Node as not ready.
        require(ApiRequest.patch(NODES + "/" + name, ApiRequest.MERGE_PATCH,
            JsonObject.EMPTY.withPath(Json.Null.INSTANCE, "spec", "taints")));
      }
      return Rollout.super.time(replicas);
    } finally {
      kubelet.close();
      for (String path : made) {
        server.send(ApiRequest.delete(path));
      }
    }
  }

  @Override
  public String namespace() {
    return namespace;
  }

  @Override
  public JsonObject require(ApiRequest request) throws IOException, InterruptedException {
    HttpResponse<String> response = server.send(request);
    if (response.statusCode() >= 300) {
      throw new IOException(request.uri() + " was answered with " + response.statusCode() + " " + response.body());
    }
    return Json.parseObject(response.body());
  }

  @Override
  public void pass(Duration time) throws InterruptedException {
    Thread.sleep(time);
  }
}
