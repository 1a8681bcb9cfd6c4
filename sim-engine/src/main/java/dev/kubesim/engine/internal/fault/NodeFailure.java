package dev.kubesim.engine.internal.fault;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.runtime.Choices;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One node at a time stops answering. Short failures go unnoticed, and long ones outlast the five minutes for which
 * Pods tolerate them.
 */
final class NodeFailure implements ClusterFault {
  private boolean oneIsDown;

  @Override
  public Fault draw(int afterSteps, Choices choices) {
    return Draws.disruption(FaultKind.NODE_FAILURE, Draws.atRequestOrTime(afterSteps, choices),
        choices.acrossScales(Duration.ofSeconds(20), Duration.ofMinutes(10)), choices);
  }

  @Override
  public String needs() {
    return "a node";
  }

  @Override
  public boolean changesTheCluster() {
    return true;
  }

  @Override
  public Optional<Strike> strike(Fault fault, FaultContext context) {
    ResourceType type = context.server().findType("v1", "Node").orElseThrow();
    List<JsonObject> working = context.server().objects(type).stream()
        .filter(node -> !node.object("metadata").object("annotations").has(NodeManifest.FAILED_ANNOTATION)).toList();
    JsonObject node = Draws.pick(fault, working).orElse(null);
    if (node == null || oneIsDown) {
      return Optional.empty();
    }
    oneIsDown = true;
    return Optional
        .of(new Strike.Request("fails Node " + Metadata.name(node) + " for " + Phrases.seconds(fault.duration()),
            marking(type, node, Json.of("true")), new Healing.After(fault.duration(), () -> {
              oneIsDown = false;
              context.putBack(fault, "brings Node " + Metadata.name(node) + " back",
                  marking(type, node, Json.Null.INSTANCE), node);
            })));
  }

  private static ApiRequest marking(ResourceType type, JsonObject node, Json failed) {
    return ApiRequest.patch(Requests.path(type, node), ApiRequest.MERGE_PATCH,
        JsonObject.EMPTY.withPath(failed, "metadata", "annotations", NodeManifest.FAILED_ANNOTATION));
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
