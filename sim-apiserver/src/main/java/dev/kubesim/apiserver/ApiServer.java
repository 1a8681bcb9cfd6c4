package dev.kubesim.apiserver;

import dev.kubesim.apiserver.admission.Hooks;
import dev.kubesim.apiserver.admission.WebhookClient;
import dev.kubesim.apiserver.internal.registry.Resource;
import dev.kubesim.apiserver.internal.registry.ScalePaths;
import dev.kubesim.apiserver.internal.rest.Router;
import dev.kubesim.apiserver.internal.rest.ServerState;
import dev.kubesim.apiserver.internal.shared.EventBacklog;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.Scheduler;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A Kubernetes 1.34 API server. Unless it must call a webhook, it answers before {@link #send} returns. It pushes the
 * watch events of a write before it answers that write. Not thread-safe: use it only on the thread that runs the
 * scheduler's callbacks.
 */
public final class ApiServer implements Connection {
  private final ServerState cluster;
  private final Router router;

  private ApiServer(Scheduler scheduler, Choices choices) {
    cluster = new ServerState(scheduler, choices);
    router = new Router(cluster);
  }

  /** A server that holds the standard namespaces, roles and priority classes, and nothing else. */
  public static ApiServer create(Scheduler scheduler, Choices choices) {
    ApiServer server = new ApiServer(scheduler, choices);
    for (String name : List.of("default", "kube-node-lease", "kube-public", "kube-system")) {
      server.handle(ApiRequest.post("/api/v1/namespaces?fieldManager=kube-apiserver",
          JsonObject.EMPTY.withPath(Json.of(name), "metadata", "name")));
    }
    server.compact();
    return server;
  }

  /** Acts as {@link User#ADMIN}, whom RBAC never refuses. */
  @Override
  public Cancellable send(ApiRequest request, Receiver receiver) {
    return router.send(request, User.ADMIN, receiver);
  }

  /**
   * Answers any request but a watch at once, as {@link User#ADMIN}. A write that must wait for a webhook is answered
   * 504, and goes on. A read sees what {@link #objects} does.
   */
  public ApiResponse handle(ApiRequest request) {
    return router.handle(request, User.ADMIN);
  }

  /** A connection that acts as {@code user}, and may do only what the stored roles and bindings allow. */
  public Connection as(User user) {
    return (request, receiver) -> router.send(request, user, receiver);
  }

  /** Where admission and conversion callbacks are added. They apply to later requests. */
  public Hooks hooks() {
    return cluster.hooks();
  }

  /** Turns on ServiceAccount admission, which a server with no controller to make accounts does without. */
  public void admitServiceAccounts() {
    cluster.admitAccounts();
  }

  /** From now on, the stored webhooks that no hook stands in for are called through {@code client}. */
  public void callWebhooksThrough(WebhookClient client) {
    cluster.hooks().callThrough(client);
  }

  /**
   * Whether {@code reading}, which only reads from this server, meets an object that a conversion webhook has yet to
   * give in the version that is read. Of such an object only the metadata is current.
   */
  public boolean awaitsConversion(Runnable reading) {
    return cluster.awaitsConversion(reading);
  }

  /** Reports every change to storage, in order, before watchers see it. The listener may read but not send. */
  public Cancellable onRevision(Consumer<Revision> listener) {
    router.eventBacklog().end();
    return cluster.store().onRevision(listener);
  }

  /** For kubesim's own controllers and engine. It is no part of the API. */
  public EventBacklog eventBacklog() {
    return router.eventBacklog();
  }

  /** The resourceVersion of the latest write to any object. */
  public long resourceVersion() {
    return cluster.store().version();
  }

  /** One version of each resource that holds objects: the stored one, unless that is not served. */
  public List<ResourceType> types() {
    return cluster.registry().types();
  }

  public Optional<ResourceType> findType(String apiVersion, String kind) {
    return cluster.registry().findKind(apiVersion, kind).map(Resource::type);
  }

  /**
   * Finds a type as kubectl does: by kind, singular, plural or short name, in any case, perhaps with a group.
   * Unless the name gives a version, it is the preferred one.
   */
  public Optional<ResourceType> findType(String name) {
    return cluster.registry().findNamed(name).map(Resource::type);
  }

  /** The objects in all namespaces, sorted by key. It never waits: see {@link #awaitsConversion}. */
  public List<JsonObject> objects(ResourceType type) {
    return cluster.registry().find(type).map(resource -> cluster.observe(() -> cluster.objects(resource)))
        .orElse(List.of());
  }

  public Optional<JsonObject> object(ResourceType type, ObjectKey key) {
    return cluster.registry().find(type)
        .flatMap(resource -> cluster.observe(() -> Optional.ofNullable(cluster.read(resource, key))));
  }

  /** Where the scale subresource keeps the wanted count, such as {@code [spec, replicas]}. */
  public Optional<List<String>> replicasPath(ResourceType type) {
    return cluster.registry().find(type).map(Resource::scale).map(ScalePaths::wanted);
  }

  /** The fields that the schema allows at {@code path}, which leaves out list indexes; empty if it allows any. */
  public Optional<Set<String>> fieldsAt(ResourceType type, List<String> path) {
    return cluster.registry().find(type).flatMap(resource -> resource.codec().schema().fieldsAt(path));
  }

  /**
   * Stores an object again as it is, so that only its resourceVersion changes. A real server does that for a migration
   * of its storage, as after an encryption key was rotated.
   */
  public void rewrite(ResourceType type, ObjectKey key) {
    ResourceType storage = cluster.registry().require(type).storage();
    JsonObject stored = cluster.store().get(storage, key);
    if (stored != null) {
      cluster.store().put(storage, stored);
    }
  }

  /** Forgets history, so that a watch or a list from before the current version gets 410. Open watches go on. */
  public void compact() {
    cluster.store().compact();
  }

  /** Takes in another server's objects exactly as they are, and goes on from its resourceVersion. */
  public void restore(List<JsonObject> objects, long resourceVersion) {
    for (boolean definitions : List.of(true, false)) {
      objects.stream().filter(object -> object.text("kind").equals("CustomResourceDefinition") == definitions)
          .forEach(router::restore);
    }
    cluster.store().resumeAt(resourceVersion);
  }
}
