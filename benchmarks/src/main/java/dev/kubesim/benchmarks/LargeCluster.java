package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Makes 5,000 Nodes and 150,000 Pods in Deployments of 100, and rolls them all. An argument divides the sizes. */
public final class LargeCluster {
  private static final int NODES = 5000;
  private static final int DEPLOYMENTS = 1500;
  private static final int REPLICAS = 100;
  /** Deployments are changed a few at a time, as kube-controller-manager's rate limit would have it. */
  private static final int AT_ONCE = 10;

  private LargeCluster() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    int divisor = args.length == 0 ? 1 : Integer.parseInt(args[0]);
    long start = System.nanoTime();
    SimulatedRollout cluster = new SimulatedRollout();
    for (int i = 4; i <= NODES / divisor; i++) {
      cluster.require(ApiRequest.post("/api/v1/nodes", NodeManifest.ready("node-" + i, Map.of(), List.of(), Map.of())));
    }
    cluster.pass(Duration.ofSeconds(1));
    report(NODES / divisor + " Nodes have joined", start);
    List<String> names = IntStream.range(0, DEPLOYMENTS / divisor).mapToObj(i -> "shop-" + i).toList();
    for (String image : List.of("shop:1", "shop:2")) {
      for (int i = 0; i < names.size(); i += AT_ONCE) {
        cluster.rollOut(names.subList(i, Math.min(names.size(), i + AT_ONCE)), REPLICAS, image);
      }
      report(names.size() * REPLICAS + " Pods run " + image, start);
    }
    System.gc();
    System.out.printf(Locale.ROOT, "%,d MB are live, of a heap of %,d MB, after %,d revisions%n",
        (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) >> 20,
        Runtime.getRuntime().maxMemory() >> 20,
        Metadata.resourceVersion(cluster.require(ApiRequest.get("/api/v1/namespaces"))));
  }

  private static void report(String what, long startNanos) {
    System.out.printf(Locale.ROOT, "%6.1f s  %s%n", (double) (System.nanoTime() - startNanos) / 1e9, what);
  }
}
