package dev.kubesim.http.differential;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.http.Client;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;

/** A real control plane, seen through one watch for each kind, so that waiting costs it nothing. */
final class RealSite implements Site, AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(250);
  /** Longer than the second for which the Job controller gathers changes, and than a workload's minReadySeconds. */
  private static final Duration QUIET = Duration.ofSeconds(4);
  /** Longer than the back-offs of the Job and namespace controllers. */
  private static final Duration PATIENCE = Duration.ofSeconds(100);

  private final Client client;
  private final ExecutorService watches = Executors.newCachedThreadPool();
  private final ExecutorService kubelet = Executors.newFixedThreadPool(8);
  private final Map<String, Map<String, JsonObject>> byNamespace = new ConcurrentHashMap<>();
  private final Map<String, Long> changedNanos = new ConcurrentHashMap<>();

  RealSite(Client client) {
    this.client = client;
    addNodes();
    for (ResourceType type : TYPES) {
      long start = Metadata.resourceVersion(send(ApiRequest.get(type.path("") + "?limit=1")).object());
      watches.execute(() -> follow(type, start));
    }
  }

  private void follow(ResourceType type, long start) {
    long version = start;
    while (!watches.isShutdown()) {
      try (Stream<JsonObject> events =
          client.watch(type.path("") + "?watch=1&allowWatchBookmarks=1&resourceVersion=" + version)) {
        for (JsonObject event : (Iterable<JsonObject>) events::iterator) {
          if (event.text("type").equals("ERROR")) {
            throw new IllegalStateException("the watch of " + type.plural() + " failed: " + event);
          }
          version = Math.max(version, Metadata.resourceVersion(event.object("object")));
          if (!event.text("type").equals("BOOKMARK")) {
            record(event.object("object"), event.text("type").equals("DELETED"));
          }
        }
      } catch (RuntimeException e) {
        if (!watches.isShutdown()) {
          throw e;
        }
      }
    }
  }

  private void record(JsonObject object, boolean gone) {
    String namespace = Site.namespaceOf(object);
    changedNanos.put(namespace, System.nanoTime());
    if (gone) {
      cache(namespace).remove(Site.path(object));
    } else {
      cache(namespace).put(Site.path(object), object);
      StandInKubelet.next(object, Instant.now()).ifPresent(request -> kubelet.execute(() -> send(request)));
    }
  }

  private Map<String, JsonObject> cache(String namespace) {
    return byNamespace.computeIfAbsent(namespace, unused -> new ConcurrentHashMap<>());
  }

  /** Gives the view of the namespace once that has been as wanted for a while, or otherwise for much longer. */
  <T> T settle(String namespace, Function<List<JsonObject>, T> view, T wanted) {
    changedNanos.put(namespace, System.nanoTime());
    long judged = 0;
    while (true) {
      LockSupport.parkNanos(POLL.toNanos());
      long changed = changedNanos.getOrDefault(namespace, 0L);
      long quietNanos = System.nanoTime() - changed;
      if (quietNanos >= QUIET.toNanos() && changed != judged) {
        judged = changed;
        if (view.apply(objects(namespace)).equals(wanted)) {
          return wanted;
        }
      } else if (quietNanos >= PATIENCE.toNanos()) {
        return view.apply(objects(namespace));
      }
    }
  }

  @Override
  public ApiResponse send(ApiRequest request) {
    return client.send(request);
  }

  @Override
  public List<JsonObject> objects(String namespace) {
    return List.copyOf(cache(namespace).values());
  }

  @Override
  public void close() {
    watches.shutdownNow();
    kubelet.shutdownNow();
  }
}
