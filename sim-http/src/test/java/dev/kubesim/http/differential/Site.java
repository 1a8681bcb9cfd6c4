package dev.kubesim.http.differential;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.util.List;

/** A cluster with controllers and no kubelet, real or simulated. */
interface Site {
  /** The kinds that are compared. */
  List<ResourceType> TYPES = List.of(new ResourceType("", "v1", "Namespace", "namespaces", false),
      new ResourceType("", "v1", "ServiceAccount", "serviceaccounts", true),
      new ResourceType("", "v1", "ConfigMap", "configmaps", true), new ResourceType("", "v1", "Pod", "pods", true),
      new ResourceType("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true),
      new ResourceType("apps", "v1", "Deployment", "deployments", true),
      new ResourceType("apps", "v1", "ReplicaSet", "replicasets", true),
      new ResourceType("apps", "v1", "StatefulSet", "statefulsets", true),
      new ResourceType("apps", "v1", "DaemonSet", "daemonsets", true),
      new ResourceType("apps", "v1", "ControllerRevision", "controllerrevisions", true),
      new ResourceType("batch", "v1", "Job", "jobs", true));

  ApiResponse send(ApiRequest request);

  /** The Namespace, and what is in it. */
  List<JsonObject> objects(String namespace);

  static String collection(String kind, String namespace) {
    return TYPES.stream().filter(type -> type.kind().equals(kind)).findFirst().orElseThrow().path(namespace);
  }

  static String path(JsonObject object) {
    JsonObject metadata = object.object("metadata");
    return collection(object.text("kind"), metadata.text("namespace")) + "/" + metadata.text("name");
  }

  static String namespaceOf(JsonObject object) {
    return object.object("metadata").text(object.text("kind").equals("Namespace") ? "name" : "namespace");
  }

  /** Three roomy Nodes: one with a label, one with nothing, and one with a taint. */
  default void addNodes() {
    List<String> traits = List.of("{\"metadata\": {\"labels\": {\"disk\": \"ssd\"}}, \"spec\": {\"taints\": null}}",
        "{\"spec\": {\"taints\": null}}",
        "{\"spec\": {\"taints\": [{\"key\": \"reserved\", \"effect\": \"NoSchedule\"}]}}");
    JsonObject room = Json.parseObject("{\"cpu\": \"64\", \"memory\": \"256Gi\", \"pods\": \"5000\"}");
    for (int i = 0; i < traits.size(); i++) {
      String name = "node-" + (i + 1);
      send(ApiRequest.post("/api/v1/nodes", JsonObject.EMPTY.withPath(Json.of(name), "metadata", "name")));
      send(ApiRequest.patch("/api/v1/nodes/" + name, ApiRequest.MERGE_PATCH, Json.parseObject(traits.get(i))));
      send(ApiRequest.patch("/api/v1/nodes/" + name + "/status", ApiRequest.MERGE_PATCH,
          JsonObject.EMPTY.withPath(room, "status", "capacity").withPath(room, "status", "allocatable")));
    }
  }
}
