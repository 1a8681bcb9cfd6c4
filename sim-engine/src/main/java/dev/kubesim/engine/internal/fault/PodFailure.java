package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.engine.internal.trace.Kinds;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A Pod is evicted, as by a kubelet that is short of memory. One that is meant to finish is spared, since its Job could
 * fail.
 */
final class PodFailure implements ClusterFault {
  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.POD_FAILURE, Draws.atRequestOrTime(afterSteps, choices), Duration.ZERO, choices);
  }

  @Override
  public String needs() {
    return "a running Pod that has an owner and restarts always";
  }

  @Override
  public boolean changesTheCluster() {
    return true;
  }

  @Override
  public Optional<Strike> strike(Fault fault, FaultContext context) {
    ResourceType type = context.server().findType("v1", "Pod").orElseThrow();
    List<JsonObject> running = context.server().objects(type).stream()
        .filter(pod -> Kinds.isLive(type, pod) && pod.object("status").text("phase").equals("Running")
            && pod.object("spec").text("restartPolicy").equals("Always") && !Metadata.owners(pod).isEmpty())
        .toList();
    return Draws.pick(fault, running)
        .map(pod -> new Strike.Request("evicts Pod " + Metadata.name(pod) + ", which is left Failed",
            Requests.updateStatus(type, pod, evicted(pod.object("status"))), Healing.BY_ITSELF));
  }

  private static JsonObject evicted(JsonObject status) {
    JsonArray conditions = status.array("conditions")
        .mapObjects(it -> it.text("type").matches("Ready|ContainersReady") ? it.with("status", "False") : it);
    return status.with("phase", "Failed").with("reason", "Evicted")
        .with("message", "The node was low on resource: memory.").with("conditions", conditions);
  }

  @Override
  public Optional<Fault> aimedAt(Fault.Trigger trigger) {
    return Optional.empty();
  }

  @Override
  public List<Fault> milder(Fault fault) {
    return List.of();
  }
}
