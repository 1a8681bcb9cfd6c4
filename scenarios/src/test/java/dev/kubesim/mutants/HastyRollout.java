package dev.kubesim.mutants;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.ControllerDefinition;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.List;

/** Rolls a Deployment in two writes. With the argument {@code up} it scales up first, and otherwise down. */
public final class HastyRollout implements ControllerDefinition {
  private static final ResourceType DEPLOYMENTS = new ResourceType("apps", "v1", "Deployment", "deployments", true);
  private static final ResourceType SETS = new ResourceType("apps", "v1", "ReplicaSet", "replicasets", true);

  @Override
  public void define(Manager manager, List<String> args) {
    manager.controller(manager.informer(DEPLOYMENTS), Controller.Options.DEFAULT,
        reconcile -> reconcile.read(SETS, cache -> {
          List<ApiRequest> down = cache.list().stream()
              .map(old -> ApiRequest.put(Requests.path(SETS, old), old.withPath(Json.of(0), "spec", "replicas")))
              .toList();
          List<ApiRequest> up = List.of(ApiRequest.post(SETS.path("default"), CacheCounter.childOf(reconcile.subject(),
              JsonObject.EMPTY.with("spec", reconcile.subject().object("spec")))));
          boolean upFirst = args.contains("up");
          reconcile.client().sendAll(upFirst ? up : down,
              _ -> reconcile.client().sendAll(upFirst ? down : up, _ -> reconcile.finish(Result.DONE)));
        }));
  }
}
