package dev.kubesim.controllers.internal.endpoints;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import dev.kubesim.controllers.kit.Requests;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps the Endpoints object of each Service, which has its name and no owner. */
public final class Endpoints {
  private static final ResourceType TYPE = new ResourceType("", "v1", "Endpoints", "endpoints", true);
  private static final String MANAGED_BY = "endpoints.kubernetes.io/managed-by";
  private static final String MANAGER = "endpoint-controller";

  private Endpoints() {}

  public static void start(Manager manager) {
    Informer services = manager.informer(Backends.SERVICE);
    Informer endpoints = manager.informer(TYPE);
    Backends.watch(manager, services, endpoints, Metadata::name, (reconcile, backends) -> {
      reconcile.cacheRead(endpoints);
      put(reconcile, backends, endpoints.store().get(ObjectKey.of(backends.service())));
    });
    Controller<ObjectKey> sweeper = new Controller<>(manager, 5, key -> {
      JsonObject object = services.store().get(key) == null ? endpoints.store().get(key) : null;
      return object != null && Metadata.labels(object).text(MANAGED_BY).equals(MANAGER) ? object : null;
    }, (key, reconcile) -> reconcile.client().send(
        ApiRequest.delete(Requests.path(TYPE, key), Requests.onlyThis(reconcile.subject())),
        reconcile::finishAfter));
    Stream.of(services, endpoints)
        .forEach(informer -> informer.store().onChange(change -> sweeper.enqueue(change.key())));
    sweeper.startAfter(List.of(services, endpoints));
  }

  private static void put(Reconcile reconcile, Backends backends, @Nullable JsonObject old) {
    JsonObject service = backends.service();
    JsonArray subsets = subsets(backends);
    JsonObject base = old != null
        ? old
        : JsonObject.EMPTY.with("apiVersion", "v1").with("kind", TYPE.kind()).with("metadata",
            JsonObject.EMPTY.with("name", Metadata.name(service)).with("namespace", Metadata.namespace(service)));
    JsonObject wanted = base.withPath(backends.labels().with(MANAGED_BY, MANAGER), "metadata", "labels")
        .withOptional("subsets", subsets.isEmpty() ? null : subsets);
    WritePlan writes = new WritePlan(reconcile.client());
    if (old == null) {
      writes.create(TYPE, wanted).tolerating(reply -> reply.hasCause("NamespaceTerminating"));
    } else if (!wanted.equals(old)) {
      writes.update(TYPE, wanted);
    }
    writes.send(reconcile::finish);
  }

  private static JsonArray subsets(Backends backends) {
    List<JsonObject> subsets = new ArrayList<>();
    backends.byPorts().forEach((ports, pods) -> {
      Map<String, List<JsonObject>> lists =
          pods.stream().filter(pod -> backends.publishesAll() || !Metadata.isBeingDeleted(pod))
              .sorted(Comparator.comparing(Backends::address))
              .collect(Collectors.groupingBy(
                  pod -> backends.publishesAll() || Pods.isReady(pod) ? "addresses" : "notReadyAddresses", TreeMap::new,
                  Collectors.mapping(pod -> backends.describe(pod).with("ip", Backends.address(pod)),
                      Collectors.toList())));
      if (!lists.isEmpty() && (!ports.isEmpty() || !backends.service().object("spec").has("ports"))) {
        JsonObject.Builder subset = JsonObject.builder();
        lists.forEach((field, addresses) -> subset.put(field, JsonArray.copyOf(addresses)));
        subsets.add(subset.build().withOptional("ports",
            ports.isEmpty()
                ? null
                : ports.mapObjects(port -> port.text("name").isEmpty() ? port.without("name") : port)));
      }
    });
    return JsonArray.copyOf(subsets);
  }
}
