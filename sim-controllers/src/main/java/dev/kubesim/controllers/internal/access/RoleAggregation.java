package dev.kubesim.controllers.internal.access;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.model.ClusterRoles;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.util.List;

/** Fills in the rules of each ClusterRole that has an {@code aggregationRule}. */
public final class RoleAggregation {
  public static final ResourceType TYPE =
      new ResourceType("rbac.authorization.k8s.io", "v1", "ClusterRole", "clusterroles", false);

  private RoleAggregation() {}

  /** The standard roles have their rules from the start, so only one of somebody else's is work. */
  public static boolean hasWork(JsonObject role) {
    List<String> labels = Metadata.labels(role).names();
    return !labels.contains("kubernetes.io/bootstrapping") && (role.has("aggregationRule")
        || labels.stream().anyMatch(label -> label.startsWith("rbac.authorization.k8s.io/aggregate-to-")));
  }

  public static void start(Manager manager) {
    Informer roles = manager.informer(TYPE);
    Controller<ObjectKey> controller = new Controller<>(manager, 1, roles.store()::get, (key, reconcile) -> {
      reconcile.cacheRead(roles);
      JsonObject role = reconcile.subject();
      List<JsonObject> rules = ClusterRoles.rules(role, roles.store().list());
      if (rules.equals(role.array("rules").objects())) {
        reconcile.finish(Result.DONE);
        return;
      }
      JsonObject applied = JsonObject.EMPTY.with("apiVersion", TYPE.apiVersion()).with("kind", TYPE.kind())
          .withPath(Json.of(key.name()), "metadata", "name").with("rules", JsonArray.copyOf(rules));
      reconcile.client().send(ApiRequest.patch(
          Requests.path(TYPE, key) + "?force=true&fieldManager=clusterrole-aggregation-controller",
          ApiRequest.APPLY_PATCH, applied.withPath(Json.of(Metadata.uid(role)), "metadata", "uid")),
          reconcile::finishAfter);
    });
    roles.store().onChange(change -> roles.store().list().stream().filter(role -> role.has("aggregationRule"))
        .forEach(role -> controller.enqueue(ObjectKey.of(role))));
    controller.startAfter(List.of(roles));
  }
}
