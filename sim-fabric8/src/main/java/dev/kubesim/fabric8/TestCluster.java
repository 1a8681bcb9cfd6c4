package dev.kubesim.fabric8;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.admission.Hooks;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.fabric8.internal.LoopConnection;
import dev.kubesim.fabric8.internal.LoopHooks;
import dev.kubesim.fabric8.internal.Refusals;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.WallPacedLoop;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An in-memory cluster that runs at wall speed, for ordinary tests. It needs no agent, socket or download, and is safe
 * to use from any thread. {@link EnableKubesim} makes and closes one for you.
 */
public final class TestCluster implements AutoCloseable {
  private final WallPacedLoop loop = WallPacedLoop.start("kubesim-cluster");
  private final Refusals refusals = new Refusals();
  private final List<KubernetesClient> clients = new CopyOnWriteArrayList<>();
  private final LoopConnection connection;
  private final Hooks hooks;

  private TestCluster(boolean controllers) {
    Choices choices = Choices.of(ThreadLocalRandom.current().nextLong());
    ApiServer server = loop.call(() -> {
      ApiServer created = ApiServer.create(loop.scheduler(), choices.stream("server"));
      if (controllers) {
        ControlPlane.start(created, name -> new ControllerContext(loop.scheduler(), created, choices.stream(name)),
            Set.of());
      }
      return created;
    });
    connection = new LoopConnection(loop, refusals.before(server));
    hooks = new LoopHooks(loop, server.hooks());
  }

  /** A cluster with three nodes and the built-in controllers. */
  public static TestCluster start() {
    return new TestCluster(true);
  }

  /** The API server alone: nothing runs Pods, collects garbage or finishes deleting a namespace. */
  public static TestCluster startWithoutControllers() {
    return new TestCluster(false);
  }

  /** A new client for the {@code default} namespace. It is closed with the cluster, and may be closed sooner. */
  public KubernetesClient newClient() {
    Config config = Config.empty();
    config.setMasterUrl("https://kubernetes.default.svc/");
    config.setNamespace("default");
    KubernetesClient client =
        new KubernetesClientBuilder().withConfig(config).withHttpClientFactory(new Transport(connection)).build();
    clients.add(client);
    return client;
  }

  /**
   * Makes requests from this cluster's clients fail, without taking effect. The built-in controllers are not affected.
   *
   * @return a way to stop before the rule has been used up
   */
  public Cancellable fail(FailRequests rule) {
    return refusals.add(rule);
  }

  /**
   * Adds admission and conversion callbacks, which stand in for webhooks. They run on the cluster's own thread, so they
   * must not use its clients.
   */
  public Hooks hooks() {
    return hooks;
  }

  /**
   * Throws {@link AssertionError} if the API server or one of the built-in controllers has crashed. What the cluster
   * did after that proves nothing.
   */
  public void requireHealthy() {
    Throwable crash = loop.failure().orElse(null);
    if (crash instanceof AssertionError failed) {
      throw new AssertionError("an assertion failed on the cluster's thread, as in a hook: " + failed.getMessage(),
          failed);
    }
    if (crash != null) {
      throw new AssertionError("kubesim's API server or one of its built-in controllers crashed, so this cluster has"
          + " not behaved as a real one would. This is a bug in kubesim: " + crash, crash);
    }
  }

  /** Stops the cluster, and then does as {@link #requireHealthy}. */
  @Override
  public void close() {
    clients.forEach(KubernetesClient::close);
    loop.close();
    connection.close();
    requireHealthy();
  }
}
