package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Store;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Takes the tracking finalizer off Pods, and knows which have lost it before the cache does. */
final class Finalizers {
  private final Store pods;
  private final Set<String> released = new HashSet<>();

  Finalizers(Store pods) {
    this.pods = pods;
    pods.onChange(change -> {
      if (change.after() == null || !Jobs.isTracked(change.object())) {
        released.remove(Metadata.uid(change.object()));
      }
    });
  }

  boolean holds(JsonObject pod) {
    return Jobs.isTracked(pod) && !released.contains(Metadata.uid(pod));
  }

  /** Says whether all of {@code list} now have the finalizer. */
  void add(Reconcile reconcile, List<JsonObject> list, Consumer<Boolean> then) {
    reconcile.client().sendAll(list.stream().map(pod -> patch(pod, "finalizers")).toList(),
        replies -> then.accept(replies.stream().allMatch(Reply::okOrGone)));
  }

  /** Gives those of {@code list} that no longer have the finalizer. */
  void remove(Reconcile reconcile, List<JsonObject> list, Consumer<List<JsonObject>> then) {
    reconcile.client().sendAll(list.stream().map(pod -> patch(pod, "$deleteFromPrimitiveList/finalizers")).toList(),
        replies -> {
          List<JsonObject> done =
              IntStream.range(0, list.size()).filter(i -> replies.get(i).okOrGone()).mapToObj(list::get).toList();
          for (JsonObject pod : done) {
            JsonObject cached = pods.get(ObjectKey.of(pod));
            if (cached != null && Jobs.isTracked(cached) && Metadata.uid(cached).equals(Metadata.uid(pod))) {
              released.add(Metadata.uid(pod));
            }
          }
          then.accept(done);
        });
  }

  private static ApiRequest patch(JsonObject pod, String field) {
    return ApiRequest.patch(Requests.path(Pods.TYPE, pod), ApiRequest.STRATEGIC_PATCH,
        JsonObject.EMPTY.withPath(JsonArray.of(Json.of(Jobs.FINALIZER)), "metadata", field));
  }
}
