package dev.kubesim.benchmarks;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/**
 * Plays the kubelets of a real control plane, at the least cost that they could have: one write makes a bound Pod
 * Ready, and one removes a deleted Pod, both at once.
 */
final class InstantKubelet implements AutoCloseable {
  private static final int THREADS = 8;
  private static final JsonObject READY = Json.parseObject("""
      {"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}""");

  private final KubectlProxy server;
  private final String pods;
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS + 1, Thread.ofPlatform().daemon().factory());
  private final Set<String> sent = ConcurrentHashMap.newKeySet();

  InstantKubelet(KubectlProxy server, String namespace) {
    this.server = server;
    this.pods = "/api/v1/namespaces/" + namespace + "/pods";
    threads.execute(this::watch);
  }

  private void watch() {
    while (!threads.isShutdown()) {
      // The server drops a watch that falls behind. The next one begins with every Pod.
      try (Stream<JsonObject> events = server.watch(pods)) {
        events.forEach(event -> act(event.object("object")));
      } catch (IOException | UncheckedIOException e) {
        warn("the watch of Pods broke: " + e);
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private void act(JsonObject pod) {
    if (!pod.object("spec").has("nodeName") || threads.isShutdown()) {
      return;
    }
    String path = pods + "/" + Metadata.name(pod);
    ApiRequest request = Metadata.isBeingDeleted(pod)
        ? ApiRequest.delete(path + "?gracePeriodSeconds=0")
        : ApiRequest.patch(path + "/status", ApiRequest.STRATEGIC_PATCH, READY);
    if (sent.add(request.method() + Metadata.uid(pod))) {
      threads.execute(() -> send(request));
    }
  }

  private void send(ApiRequest request) {
    try {
      int code = server.send(request).statusCode();
      if (code != 200 && code != 404) {
        warn(request.uri() + " was answered with " + code);
      }
    } catch (IOException | InterruptedException e) {
      warn(request.uri() + " failed: " + e);
    }
  }

  private void warn(String message) {
    if (!threads.isShutdown()) {
      System.err.println("warning: " + message);
    }
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
