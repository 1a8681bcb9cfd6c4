package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Three Nodes on a real control plane, with kubelets for the Pods of one namespace. */
final class RealNodes {
  private static final String NODES = "/api/v1/nodes";
  private static final int COUNT = 3;

  /** Something to time. */
  interface Work<T, E extends Exception> {
    T call() throws E, IOException, InterruptedException;
  }

  private RealNodes() {}

  /** The Nodes are there only during {@code work}. */
  static <T, E extends Exception> T during(KubectlProxy server, String namespace, Work<T, E> work)
      throws E, IOException, InterruptedException {
    List<String> made = new ArrayList<>();
    try (var _ = new InstantKubelet(server, namespace)) {
      for (int i = 1; i <= COUNT; i++) {
        String name = namespace + "-" + i;
        server.require(ApiRequest.post(NODES, NodeManifest.ready(name, Map.of(), List.of(), Map.of())));
        made.add(NODES + "/" + name);
        // Admission taints a new Node as not ready.
        server.require(ApiRequest.patch(made.getLast(), ApiRequest.MERGE_PATCH,
            JsonObject.EMPTY.withPath(Json.Null.INSTANCE, "spec", "taints")));
      }
      return work.call();
    } finally {
      for (String path : made) {
        server.send(ApiRequest.delete(path));
      }
    }
  }
}
