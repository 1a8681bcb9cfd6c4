package dev.kubesim.controllers.internal.replicaset;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** Reads ReplicaSets. */
final class ReplicaSets {
  static final ResourceType TYPE = new ResourceType("apps", "v1", "ReplicaSet", "replicasets", true);

  private static final List<String> INHERITED = List.of("labels", "annotations", "finalizers");

  private ReplicaSets() {}

  static int replicas(JsonObject set) {
    return (int) set.object("spec").integer("replicas", 1);
  }

  static LabelSelector selector(JsonObject set) {
    return LabelSelector.of(set.object("spec").object("selector"));
  }

  static JsonObject template(JsonObject set) {
    return set.object("spec").object("template");
  }

  static JsonObject controllerReference(JsonObject set) {
    return JsonObject.EMPTY.with("apiVersion", TYPE.apiVersion()).with("kind", TYPE.kind())
        .with("name", Metadata.name(set)).with("uid", Metadata.uid(set)).with("controller", true)
        .with("blockOwnerDeletion", true);
  }

  static JsonObject newPod(JsonObject set) {
    JsonObject inherited = template(set).object("metadata");
    JsonObject metadata = JsonObject.EMPTY.with("generateName", Metadata.name(set) + "-")
        .with("ownerReferences", JsonArray.of(controllerReference(set)));
    for (String field : INHERITED) {
      Json value = inherited.get(field);
      metadata = value == null ? metadata : metadata.with(field, value);
    }
    return JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "Pod").with("metadata", metadata)
        .with("spec", template(set).object("spec"));
  }
}
