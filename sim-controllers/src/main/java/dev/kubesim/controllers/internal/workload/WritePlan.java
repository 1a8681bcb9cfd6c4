package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.ApiClient;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Writes that are planned from the cache in one go, as if each succeeded, and then sent in order until one fails. An
 * update is conditional on the cached revision, or on the one that an earlier write in the plan made.
 */
public final class WritePlan {
  private final ApiClient client;
  private final Queue<Write> pending = new ArrayDeque<>();
  private final Map<String, String> writtenVersions = new HashMap<>();
  private Result result = Result.DONE;

  /** One planned write. */
  public static final class Write {
    private final String path;
    private final Supplier<ApiRequest> request;
    private Predicate<Reply> tolerated = reply -> false;
    private Runnable succeeded = () -> {};
    private Consumer<Reply> failed = reply -> {};

    private Write(String path, Supplier<ApiRequest> request) {
      this.path = path;
      this.request = request;
    }

    /** Such a refusal does not end the plan. */
    public Write tolerating(Predicate<Reply> refusal) {
      tolerated = refusal;
      return this;
    }

    public Write onSuccess(Runnable task) {
      succeeded = task;
      return this;
    }

    /** Called once the rest of the plan has been dropped. Whatever it plans instead is still sent. */
    public Write onFailure(Consumer<Reply> handler) {
      failed = handler;
      return this;
    }
  }

  public WritePlan(ApiClient client) {
    this.client = client;
  }

  public Write create(ResourceType type, JsonObject object) {
    return plan(Requests.path(type, object), () -> ApiRequest.post(type.path(Metadata.namespace(object)), object));
  }

  public Write update(ResourceType type, JsonObject object) {
    String path = Requests.path(type, object);
    return plan(path, () -> ApiRequest.put(path, latest(path, object)));
  }

  public Write updateStatus(ResourceType type, JsonObject object) {
    String path = Requests.path(type, object);
    return plan(path, () -> ApiRequest.put(path + "/status", latest(path, object)));
  }

  public Write patch(ResourceType type, JsonObject object, JsonObject patch) {
    String path = Requests.path(type, object);
    return plan(path, () -> ApiRequest.patch(path, ApiRequest.STRATEGIC_PATCH, patch));
  }

  public Write delete(ResourceType type, JsonObject object) {
    String path = Requests.path(type, object);
    return plan(path, () -> ApiRequest.delete(path, Requests.onlyThis(object))).tolerating(Reply::notFound);
  }

  /** Sends what has been planned. A write that only shows the cache to be behind is retried, but is no error. */
  public void send(Consumer<Result> then) {
    Write write = pending.poll();
    if (write == null) {
      then.accept(result);
      return;
    }
    client.send(write.request.get(), reply -> {
      if (reply.ok()) {
        writtenVersions.put(write.path, Requests.resourceVersion(reply.body()));
        write.succeeded.run();
      } else if (!write.tolerated.test(reply)) {
        pending.clear();
        boolean stale = reply.conflict() || reply.notFound();
        result = stale && !result.equals(Result.FAILED) ? Result.REQUEUE : Result.FAILED;
        write.failed.accept(reply);
      }
      send(then);
    });
  }

  private Write plan(String path, Supplier<ApiRequest> request) {
    Write write = new Write(path, request);
    pending.add(write);
    return write;
  }

  private JsonObject latest(String path, JsonObject object) {
    String version = writtenVersions.get(path);
    return version == null ? object : object.withPath(Json.of(version), "metadata", "resourceVersion");
  }
}
