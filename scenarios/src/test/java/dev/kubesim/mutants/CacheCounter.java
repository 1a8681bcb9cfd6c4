package dev.kubesim.mutants;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a workload's Pods by counting its cache, with no expectations. Its arguments are the workload's group, kind and
 * plural. It writes a status once, and never again.
 */
public final class CacheCounter implements ControllerDefinition {
  private static final ResourceType PODS = new ResourceType("", "v1", "Pod", "pods", true);

  @Override
  public void define(Manager manager, List<String> args) {
    ResourceType type = new ResourceType(args.get(0), "v1", args.get(1), args.get(2), true);
    Informer pods = manager.informer(PODS);
    Controller<ObjectKey> controller = manager.controller(manager.informer(type), Controller.Options.DEFAULT,
        reconcile -> reconcile.read(PODS, cache -> keep(type, reconcile, cache.list())));
    pods.store().onChange(_ -> controller.enqueue(new ObjectKey("default", "shop")));
  }

  private static void keep(ResourceType type, Reconcile reconcile, List<JsonObject> cached) {
    JsonObject owner = reconcile.subject();
    JsonObject spec = owner.object("spec");
    List<ApiRequest> requests = new ArrayList<>();
    for (long i = cached.size(); i < spec.integer("replicas", spec.integer("parallelism", 3)); i++) {
      requests.add(ApiRequest.post(PODS.path("default"),
          childOf(owner, spec.object("template")).withPath(Json.of("node-" + (i % 3 + 1)), "spec", "nodeName")
              .withPath(Json.of(Long.toString(i)), "metadata", "labels", "apps.kubernetes.io/pod-index")));
    }
    if (type.kind().equals("ReplicaSet") && !owner.object("status").has("observedGeneration")) {
      requests
          .add(Requests.updateStatus(type, owner, JsonObject.EMPTY.with("replicas", 0).with("observedGeneration", 1)));
    }
    reconcile.client().sendAll(requests, _ -> reconcile.finish(Result.DONE));
  }

  static JsonObject childOf(JsonObject owner, JsonObject child) {
    return child.withPath(Json.of("shop-"), "metadata", "generateName").withPath(
        JsonArray.of(JsonObject.EMPTY.with("apiVersion", owner.text("apiVersion")).with("kind", owner.text("kind"))
            .with("name", Metadata.name(owner)).with("uid", Metadata.uid(owner)).with("controller", true)),
        "metadata", "ownerReferences");
  }
}
