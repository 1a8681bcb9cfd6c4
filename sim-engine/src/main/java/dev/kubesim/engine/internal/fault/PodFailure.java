package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.controllers.kit.Timestamps;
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
  private static final String MESSAGE = "The node was low on resource: memory.";
  private static final int SIGKILL_STATUS = 137;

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
            Requests.updateStatus(type, pod, evicted(pod.object("status"), Timestamps.format(context.instant()))),
            Healing.BY_ITSELF));
  }

  private static JsonObject evicted(JsonObject running, String now) {
    JsonObject status = running.with("phase", "Failed").with("reason", "Evicted").with("message", MESSAGE);
    status = Conditions.set(status, Conditions.of("DisruptionTarget", true, "TerminationByKubelet", MESSAGE), now);
    for (String readiness : List.of("Ready", "ContainersReady")) {
      status = Conditions.set(status, Conditions.of(readiness, false).with("reason", "PodFailed"), now);
    }
    for (String containers : List.of("initContainerStatuses", "containerStatuses")) {
      if (status.has(containers)) {
        status = status.with(containers, status.array(containers).mapObjects(container -> killed(container, now)));
      }
    }
    return status;
  }

  private static JsonObject killed(JsonObject container, String now) {
    if (!container.object("state").has("running")) {
      return container;
    }
    JsonObject terminated = container.object("state").object("running").with("exitCode", SIGKILL_STATUS)
        .with("reason", "Error").with("finishedAt", now);
    return container.with("state", JsonObject.EMPTY.with("terminated", terminated)).with("ready", false)
        .with("started", false);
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
