package dev.kubesim.controllers.internal.endpoints;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.internal.workload.WritePlan;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps each Service's EndpointSlices. Their names follow from the Service, so a stale cache makes none twice. */
public final class EndpointSlices {
  private static final ResourceType TYPE =
      new ResourceType("discovery.k8s.io", "v1", "EndpointSlice", "endpointslices", true);
  private static final String SERVICE_NAME = "kubernetes.io/service-name";
  private static final String MANAGED_BY = "endpointslice.kubernetes.io/managed-by";
  private static final String MANAGER = "endpointslice-controller.k8s.io";
  private static final String LETTERS = "bcdfghjklmnpqrstvwxz2456789";
  private static final int SIZE = 100;

  private EndpointSlices() {}

  public static void start(Manager manager) {
    Informer slices = manager.informer(TYPE);
    Index byOwner = slices.store()
        .index(slice -> Metadata.labels(slice).text(MANAGED_BY).equals(MANAGER)
            ? List.of(WorkloadSpecs.controllerUid(slice))
            : List.of());
    Backends.watch(manager, manager.informer(Backends.SERVICE), slices,
        slice -> Metadata.controller(slice).map(OwnerReference::name).orElse(""), (reconcile, backends) -> {
          reconcile.cacheRead(slices);
          WritePlan writes = new WritePlan(reconcile.client());
          Set<ObjectKey> kept = new HashSet<>();
          for (JsonObject slice : wanted(backends)) {
            kept.add(ObjectKey.of(slice));
            put(writes, slice, slices.store().get(ObjectKey.of(slice)));
          }
          byOwner.get(Metadata.uid(backends.service())).stream()
              .filter(slice -> !kept.contains(ObjectKey.of(slice)) && !Metadata.isBeingDeleted(slice))
              .forEach(slice -> writes.delete(TYPE, slice));
          writes.send(reconcile::finish);
        });
  }

  private static void put(WritePlan writes, JsonObject slice, @Nullable JsonObject old) {
    if (old == null) {
      writes.create(TYPE, slice).tolerating(reply -> reply.hasCause("NamespaceTerminating"));
    } else if (!Metadata.labels(old).equals(Metadata.labels(slice))
        || Stream.of("endpoints", "ports").anyMatch(field -> !old.array(field).equals(slice.array(field)))) {
      writes.update(TYPE, slice.with("metadata", old.object("metadata").with("labels", Metadata.labels(slice))));
    }
  }

  private static List<JsonObject> wanted(Backends backends) {
    List<JsonObject> slices = new ArrayList<>();
    backends.byPorts().forEach((ports, pods) -> {
      for (int first = 0; first < pods.size(); first += SIZE) {
        List<JsonObject> part = pods.subList(first, Math.min(pods.size(), first + SIZE));
        slices.add(blank(backends, slices.size()).withOptional("ports", ports.isEmpty() ? null : ports)
            .with("endpoints", JsonArray.copyOf(part.stream().map(pod -> endpoint(backends, pod)).toList())));
      }
    });
    return slices.isEmpty() ? List.of(blank(backends, 0)) : slices;
  }

  private static JsonObject blank(Backends backends, int number) {
    JsonObject service = backends.service();
    String prefix = Metadata.name(service) + "-";
    Choices letters = Choices.of(number).stream(Metadata.uid(service));
    String name = Stream.generate(() -> String.valueOf(LETTERS.charAt(letters.below(LETTERS.length())))).limit(5)
        .collect(Collectors.joining("", prefix, ""));
    JsonObject slice = WorkloadSpecs.newChild(TYPE, service).with("addressType", "IPv4");
    return slice.with("metadata", slice.object("metadata").with("name", name).with("generateName", prefix)
        .with("labels", backends.labels().with(MANAGED_BY, MANAGER).with(SERVICE_NAME, Metadata.name(service))));
  }

  private static JsonObject endpoint(Backends backends, JsonObject pod) {
    boolean serving = Pods.isReady(pod);
    boolean terminating = Metadata.isBeingDeleted(pod);
    return backends.describe(pod).with("addresses", JsonArray.of(Json.of(Backends.address(pod)))).with("conditions",
        JsonObject.EMPTY.with("ready", backends.publishesAll() || (serving && !terminating)).with("serving", serving)
            .with("terminating", terminating));
  }
}
