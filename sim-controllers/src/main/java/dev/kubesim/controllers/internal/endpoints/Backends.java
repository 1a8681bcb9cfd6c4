package dev.kubesim.controllers.internal.endpoints;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.kit.Controller;
import dev.kubesim.controllers.kit.Index;
import dev.kubesim.controllers.kit.Informer;
import dev.kubesim.controllers.kit.Manager;
import dev.kubesim.controllers.kit.Reconcile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** A Service, and its Pods grouped by the ports that they serve it on. */
public record Backends(JsonObject service, Map<JsonArray, List<JsonObject>> byPorts) {
  public static final ResourceType SERVICE = new ResourceType("", "v1", "Service", "services", true);

  public static boolean selectsPods(JsonObject service) {
    return !service.object("spec").object("selector").isEmpty()
        && !service.object("spec").text("type").equals("ExternalName");
  }

  /** Reconciles a Service when it, one of its Pods or one of the {@code products} that are made of it changes. */
  static void watch(Manager manager, Informer services, Informer products,
      Function<JsonObject, String> serviceOfProduct,
      BiConsumer<Reconcile, Backends> reconciler) {
    Informer pods = manager.informer(Pods.TYPE);
    Index podsByNamespace = pods.store().index(pod -> isReachable(pod) ? List.of(Metadata.namespace(pod)) : List.of());
    Index servicesByNamespace = services.store().index(service -> List.of(Metadata.namespace(service)));
    Controller<ObjectKey> controller = new Controller<>(manager, 5, key -> {
      JsonObject service = services.store().get(key);
      return service != null && selectsPods(service) && !Metadata.isBeingDeleted(service) ? service : null;
    }, (key, reconcile) -> {
      reconcile.cacheRead(pods);
      reconciler.accept(reconcile, of(reconcile.subject(), podsByNamespace.get(key.namespace())));
    });
    services.store().onChange(change -> controller.enqueue(change.key()));
    products.store().onChange(
        change -> controller.enqueue(new ObjectKey(change.key().namespace(), serviceOfProduct.apply(change.object()))));
    pods.store().onChange(change -> servicesByNamespace.get(change.key().namespace()).stream()
        .filter(service -> Stream.of(change.before(), change.after())
            .anyMatch(pod -> pod != null && isReachable(pod) && selects(service, pod)))
        .map(ObjectKey::of).forEach(controller::enqueue));
    controller.startAfter(List.of(services, pods, products));
  }

  private static Backends of(JsonObject service, List<JsonObject> pods) {
    Map<JsonArray, List<JsonObject>> byPorts = new LinkedHashMap<>();
    pods.stream().filter(pod -> selects(service, pod))
        .forEach(pod -> byPorts.computeIfAbsent(ports(service, pod), unused -> new ArrayList<>()).add(pod));
    return new Backends(service, byPorts);
  }

  /** The Service's own labels, and those that every product of it has. */
  JsonObject labels() {
    JsonObject labels = Metadata.labels(service);
    return service.object("spec").text("clusterIP").equals("None")
        ? labels.with("service.kubernetes.io/headless", "")
        : labels;
  }

  boolean publishesAll() {
    return service.object("spec").flag("publishNotReadyAddresses");
  }

  /** What both kinds of product say of a Pod, but for its IP. */
  JsonObject describe(JsonObject pod) {
    JsonObject spec = pod.object("spec");
    return JsonObject.builder()
        .putUnlessEmpty("hostname", spec.text("subdomain").equals(Metadata.name(service)) ? spec.text("hostname") : "")
        .putUnlessEmpty("nodeName", Pods.nodeName(pod)).put("targetRef", JsonObject.builder().put("kind", "Pod")
            .put("namespace", Metadata.namespace(pod)).put("name", Metadata.name(pod)).put("uid", Metadata.uid(pod))
            .build())
        .build();
  }

  static String address(JsonObject pod) {
    return pod.object("status").text("podIP");
  }

  private static boolean isReachable(JsonObject pod) {
    return !address(pod).isEmpty() && !Pods.isFinished(pod);
  }

  private static boolean selects(JsonObject service, JsonObject pod) {
    return Metadata.labels(pod).fields().entrySet()
        .containsAll(service.object("spec").object("selector").fields().entrySet());
  }

  /** A named target that the Pod lacks is left out. */
  private static JsonArray ports(JsonObject service, JsonObject pod) {
    List<JsonObject> ports = new ArrayList<>();
    for (JsonObject port : service.object("spec").array("ports").objects()) {
      Optional<Long> number = port.get("targetPort") instanceof Json.Text name
          ? Stream.of("containers", "initContainers")
              .flatMap(field -> pod.object("spec").array(field).objects().stream())
              .flatMap(container -> container.array("ports").objects().stream())
              .filter(it -> it.text("name").equals(name.value()) && it.text("protocol").equals(port.text("protocol")))
              .map(it -> it.integer("containerPort", 0)).findFirst()
          : Optional.of(port.integer("targetPort", 0));
      number.ifPresent(
          it -> ports.add(JsonObject.EMPTY.with("name", port.text("name")).with("protocol", port.text("protocol"))
              .with("port", it).withOptional("appProtocol", port.get("appProtocol"))));
    }
    return JsonArray.copyOf(ports);
  }
}
