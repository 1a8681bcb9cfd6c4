package dev.kubesim.controllers.internal.quota;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.internal.shared.QuotaUsage;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.KindDiscovery;
import dev.kubesim.controllers.internal.kit.LazyCaches;
import dev.kubesim.controllers.kit.Change;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Result;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Puts each ResourceQuota into force by copying its limits to its status, and reports how much is used. */
public final class QuotaController {
  public static final ResourceType TYPE = new ResourceType("", "v1", "ResourceQuota", "resourcequotas", true);

  /** How often it looks for a kind that a quota names and the server does not have. */
  private static final Duration REDISCOVERY = Duration.ofSeconds(30);

  private final Index byNamespace;
  private final Controller<ObjectKey> controller;
  private final LazyCaches caches = new LazyCaches(this::enqueueNeighbours);
  private final Map<String, ResourceType> served = new HashMap<>();

  private QuotaController(Manager manager) {
    Informer quotas = manager.informer(TYPE);
    this.byNamespace = quotas.store().index(quota -> List.of(Metadata.namespace(quota)));
    this.controller = manager.controller(quotas, Controller.Options.DEFAULT.withWorkers(5), this::reconcile);
  }

  public static void start(Manager manager) {
    new QuotaController(manager);
  }

  private void enqueueNeighbours(Change change) {
    byNamespace.get(change.key().namespace()).stream().map(ObjectKey::of).forEach(controller::enqueue);
  }

  private void reconcile(Reconcile reconcile) {
    List<String> resources = QuotaUsage.resources(reconcile.subject());
    if (served.keySet().containsAll(resources)) {
      count(reconcile, resources);
      return;
    }
    KindDiscovery.deletableTypes(reconcile.client(), types -> {
      types.forEach(
          type -> served.putIfAbsent(type.plural() + (type.group().isEmpty() ? "" : "." + type.group()), type));
      count(reconcile, resources);
    }, () -> reconcile.finish(Result.FAILED));
  }

  private void count(Reconcile reconcile, List<String> resources) {
    JsonObject quota = reconcile.subject();
    Map<String, ResourceType> types = new TreeMap<>(served);
    types.keySet().retainAll(resources);
    Result done = types.size() == resources.size() ? Result.DONE : new Result.RequeueAfter(REDISCOVERY);
    caches.read(reconcile, List.copyOf(types.values()), () -> {
      Map<String, List<JsonObject>> objects = new TreeMap<>();
      types.forEach((resource, type) -> objects.put(resource, caches.get(type).list().stream()
          .filter(it -> Metadata.namespace(it).equals(Metadata.namespace(quota))).toList()));
      JsonObject hard = quota.object("spec").object("hard");
      JsonObject used = QuotaUsage.used(quota, objects);
      if (hard.equals(quota.object("status").object("hard")) && used.equals(quota.object("status").object("used"))) {
        reconcile.finish(done);
      } else {
        reconcile.client().send(
            Requests.updateStatus(TYPE, quota, JsonObject.EMPTY.with("hard", hard).with("used", used)),
            reconcile::finishAfter);
      }
    });
  }
}
