package dev.kubesim.controllers.internal.namespace;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.KindDiscovery;
import dev.kubesim.controllers.internal.kit.Listing;
import dev.kubesim.controllers.internal.kit.Located;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Backoff;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Reply;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Empties a terminating Namespace, and then takes Kubernetes' finalizer off it. */
public final class NamespaceController {
  public static final ResourceType TYPE = new ResourceType("", "v1", "Namespace", "namespaces", false);
  private static final String FINALIZER = "kubernetes";
  private static final int WORKERS = 10;
  private static final Backoff BACKOFF = new Backoff(Duration.ofMillis(250), Duration.ofSeconds(30));
  /** Kubernetes waits this long, so that creates which were admitted just before the delete can land. */
  private static final Duration GRACE = Duration.ofSeconds(5);

  private final Manager manager;
  private final Informer namespaces;
  private final Controller<ObjectKey> controller;
  private final Map<String, Long> dueNanos = new HashMap<>();
  /** By UID: the kinds that the last pass could not empty. Only these are looked at until they are. */
  private final Map<String, List<ResourceType>> lingering = new HashMap<>();

  private NamespaceController(Manager manager) {
    this.manager = manager;
    this.namespaces = manager.informer(TYPE);
    this.controller =
        new Controller<>(manager, WORKERS, BACKOFF, namespaces.store()::get, (key, run) -> reconcile(run));
  }

  public static void start(Manager manager) {
    NamespaceController self = new NamespaceController(manager);
    self.namespaces.store().onChange(self::changed);
    self.controller.startAfter(List.of(self.namespaces));
  }

  private void changed(Change change) {
    String uid = Metadata.uid(change.object());
    if (change.after() == null) {
      dueNanos.remove(uid);
      lingering.remove(uid);
    } else if (Metadata.isBeingDeleted(change.object())) {
      dueNanos.putIfAbsent(uid, manager.elapsedNanos() + GRACE.toNanos());
      controller.enqueue(change.key());
    }
  }

  private void reconcile(Reconcile reconcile) {
    JsonObject cached = reconcile.subject();
    long waitNanos = dueNanos.getOrDefault(Metadata.uid(cached), 0L) - manager.elapsedNanos();
    if (!Metadata.isBeingDeleted(cached) || !finalizers(cached).contains(FINALIZER)) {
      reconcile.finish(Result.DONE);
    } else if (waitNanos > 0) {
      reconcile.finish(new Result.RequeueAfter(Duration.ofNanos(waitNanos)));
    } else {
      // The name may by now belong to a new Namespace, whose content must be left alone.
      reconcile.client().send(Requests.get(TYPE, cached), live -> {
        if (live.ok() && Metadata.uid(live.body()).equals(Metadata.uid(cached))) {
          empty(reconcile, live.body());
        } else {
          reconcile.finish(Result.doneIf(live.okOrGone()));
        }
      });
    }
  }

  private void empty(Reconcile reconcile, JsonObject namespace) {
    List<ResourceType> known = lingering.remove(Metadata.uid(namespace));
    if (known != null) {
      sweep(reconcile, namespace, known, () -> empty(reconcile, namespace));
      return;
    }
    KindDiscovery.deletableTypes(reconcile.client(),
        types -> sweep(reconcile, namespace, types.stream().filter(ResourceType::namespaced).toList(),
            () -> report(reconcile, namespace, List.of(), reported -> release(reconcile, reported))),
        () -> reconcile.finish(Result.FAILED));
  }

  private void sweep(Reconcile reconcile, JsonObject namespace, List<ResourceType> types, Runnable whenEmpty) {
    String name = Metadata.name(namespace);
    Listing.live(reconcile, types, name, all -> {
      // Nothing else is touched until the Pods have gone, so that none outlives its NetworkPolicy.
      List<Located> pods = all.stream().filter(item -> item.type().equals(Pods.TYPE)).toList();
      List<Located> content = pods.isEmpty() ? all : pods;
      List<ApiRequest> deletes = content.stream().filter(item -> !Metadata.isBeingDeleted(item.object()))
          .map(item -> ApiRequest.delete(item.path(),
              Requests.onlyThis(item.object()).with("propagationPolicy", "Background")))
          .toList();
      reconcile.client().sendAll(deletes, replies -> {
        if (!replies.stream().allMatch(Reply::okOrGone)) {
          reconcile.finish(Result.FAILED);
          return;
        }
        Listing.live(reconcile, typesOf(content), name, remaining -> {
          if (remaining.isEmpty() && content.size() < all.size()) {
            sweep(reconcile, namespace, types, whenEmpty);
          } else if (remaining.isEmpty()) {
            whenEmpty.run();
          } else {
            lingering.put(Metadata.uid(namespace), typesOf(remaining));
            // As in Kubernetes 1.34, the conditions count nothing while it waits for Pods.
            report(reconcile, namespace, pods.isEmpty() ? remaining : List.of(),
                reported -> reconcile.finish(Result.REQUEUE));
          }
        });
      });
    });
  }

  private void report(Reconcile reconcile, JsonObject namespace, List<Located> remaining, Consumer<JsonObject> then) {
    JsonObject status = NamespaceStatus.of(namespace.object("status"), remaining, Timestamps.format(manager.instant()));
    if (status.equals(namespace.object("status"))) {
      then.accept(namespace);
      return;
    }
    reconcile.client().send(Requests.updateStatus(TYPE, namespace, status), reply -> {
      if (reply.ok()) {
        then.accept(reply.body());
      } else {
        reconcile.finishAfter(reply);
      }
    });
  }

  private static void release(Reconcile reconcile, JsonObject namespace) {
    JsonArray others = JsonArray
        .copyOf(finalizers(namespace).stream().filter(name -> !name.equals(FINALIZER)).map(Json::of).toList());
    reconcile.client().send(ApiRequest.put(Requests.path(TYPE, namespace) + "/finalize",
        namespace.withPath(others, "spec", "finalizers")), reconcile::finishAfter);
  }

  private static List<ResourceType> typesOf(List<Located> objects) {
    return objects.stream().map(Located::type).distinct().toList();
  }

  private static List<String> finalizers(JsonObject namespace) {
    return namespace.object("spec").array("finalizers").texts();
  }
}
