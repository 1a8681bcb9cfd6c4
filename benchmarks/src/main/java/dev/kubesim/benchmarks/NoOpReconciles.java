package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.controllers.ControllerObserver;
import dev.kubesim.controllers.internal.builtin.BuiltinControllers;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * No-op reconciles a second of the built-in ReplicaSet controller, from the server's watch through its cache and queue.
 * The writes are made beforehand: each new controller is given a list from before them, and so watches them all.
 */
@State(Scope.Thread)
@Fork(1)
@Warmup(iterations = 5, time = 3)
@Measurement(iterations = 5, time = 2)
public class NoOpReconciles {
  private static final int OBJECTS = 1000;
  private static final String SETS = "/apis/apps/v1/replicasets";

  private final ConfigMaps cluster = new ConfigMaps();
  private final ApiResponse emptyList = cluster.require(ApiRequest.get(SETS));
  private int reconciles;

  @Setup
  public void write() {
    JsonObject set = Json.parseObject("""
        {"metadata": {"generateName": "a"}, "spec": {"replicas": 0, "selector": {"matchLabels": {"a": "b"}},
          "template": {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [{"name": "a", "image": "b"}]}}}}""");
    for (int i = 0; i < OBJECTS; i++) {
      cluster.require(ApiRequest.post("/apis/apps/v1/namespaces/default/replicasets", set));
    }
    run(cluster.server);
  }

  @Benchmark
  @OperationsPerInvocation(OBJECTS)
  public void reconcile() {
    long version = cluster.server.resourceVersion();
    run((request, receiver) -> {
      if (!request.uri().equals(SETS)) {
        return cluster.server.send(request, receiver);
      }
      receiver.onResponse(emptyList);
      return () -> {};
    });
    if (reconciles != OBJECTS || cluster.server.resourceVersion() != version) {
      throw new IllegalStateException(reconciles + " reconciles were made, or one of them wrote");
    }
  }

  private void run(Connection connection) {
    reconciles = 0;
    Cancellable controller = BuiltinControllers.start("replicaset",
        new ControllerContext(cluster.loop, connection, Choices.of(0), new ControllerObserver() {
          @Override
          public Reconcile reconcileStarted(JsonObject subject, Connection own) {
            reconciles++;
            return () -> own;
          }
        }));
    cluster.loop.runFor(Duration.ofMillis(1));
    controller.cancel();
  }
}
