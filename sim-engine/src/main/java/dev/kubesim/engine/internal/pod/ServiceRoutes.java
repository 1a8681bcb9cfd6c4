package dev.kubesim.engine.internal.pod;

import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.runtime.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Finds the controller's process behind a Service. */
public final class ServiceRoutes {
  /** Where a connection to a Service would go now. */
  public sealed interface Route {}

  /** To a port of a process. */
  public record Ready(Actor actor, int port) implements Route {}

  /** Nowhere for now: it leads to a controller, none of whose Pods is ready. */
  public record Down(String why) implements Route {}

  /** To no controller of the scenario. */
  public record Unserved(String why) implements Route {}

  private final ApiServer server;
  private final List<OwnDeployment> deployments;
  private final Choices picks;

  ServiceRoutes(ApiServer server, List<OwnDeployment> deployments, Choices picks) {
    this.server = server;
    this.deployments = deployments;
    this.picks = picks;
  }

  public Route resolve(String namespace, String name, int port) {
    ObjectKey key = new ObjectKey(namespace, name);
    JsonObject service = server.object(Sources.SERVICE, key).orElse(null);
    if (service == null) {
      return new Unserved("service \"" + name + "\" not found");
    }
    Json target = service.object("spec").array("ports").objects().stream().filter(it -> it.integer("port", 0) == port)
        .findFirst().map(it -> it.get("targetPort")).orElse(null);
    if (target == null) {
      return new Unserved("Service " + key + " has no port " + port);
    }
    boolean isOurs = false;
    List<Ready> ready = new ArrayList<>();
    for (OwnDeployment deployment : deployments) {
      if (deployment.reference().namespace().equals(namespace)) {
        isOurs |=
            deployment.object().filter(it -> Kinds.selects(service, it.object("spec").object("template"))).isPresent();
        deployment.live().forEach(container -> endpoint(service, target, container).ifPresent(ready::add));
      }
    }
    if (!ready.isEmpty()) {
      return picks.oneOf(ready);
    }
    return isOurs
        ? new Down("no endpoints available for service \"" + name + "\"")
        : new Unserved("Service " + key + " selects the Pods of no controller's \"deployment\"");
  }

  private static Optional<Ready> endpoint(JsonObject service, Json target, HostedContainer container) {
    OptionalInt port = Sources.port(target, container.spec());
    boolean published = container.isReady() || service.object("spec").flag("publishNotReadyAddresses");
    return container.replica().instance()
        .filter(_ -> published && port.isPresent() && Kinds.selects(service, container.sandbox().pod()))
        .map(instance -> new Ready(instance.actor(), port.getAsInt()));
  }
}
