package dev.kubesim.controllers.internal.kubelet;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.ObjectKey;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.UserAgents;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Requests;
import dev.kubesim.runtime.SimulatorBug;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The Nodes that a cluster starts with. */
public final class Nodes {
  public static final ResourceType TYPE = new ResourceType("", "v1", "Node", "nodes", false);

  public static final List<String> INITIAL_NAMES = List.of("node-1", "node-2", "node-3");
  public static final String FAILED_ANNOTATION = "kubesim.dev/failed";

  private static final String HEARTBEAT = "lastHeartbeatTime";
  private static final JsonObject STATUS = Json.parseObject("""
      {"capacity": {"cpu": "64", "ephemeral-storage": "1Ti", "memory": "256Gi", "pods": "500"},
       "conditions": [
         {"type": "MemoryPressure", "status": "False", "reason": "KubeletHasSufficientMemory",
          "message": "kubelet has sufficient memory available"},
         {"type": "DiskPressure", "status": "False", "reason": "KubeletHasNoDiskPressure",
          "message": "kubelet has no disk pressure"},
         {"type": "PIDPressure", "status": "False", "reason": "KubeletHasSufficientPID",
          "message": "kubelet has sufficient PID available"},
         {"type": "Ready", "status": "True", "reason": "KubeletReady", "message": "kubelet is posting ready status"}],
       "nodeInfo": {"architecture": "amd64", "operatingSystem": "linux", "kubeletVersion": "v1.34.3"}}""");
  private static final List<JsonObject> INITIAL =
      INITIAL_NAMES.stream().map(name -> manifest(name, Map.of(), List.of(), Map.of())).toList();

  private Nodes() {}

  /** Creates those that are missing. */
  public static void register(ApiServer server, String now) {
    for (JsonObject node : INITIAL) {
      if (server.object(TYPE, ObjectKey.of(node)).isEmpty()) {
        JsonObject created =
            write(server, ApiRequest.post(TYPE.path(""), node.with("status", healthy(node.object("status"), now))));
        // Admission taints a new Node not-ready, and lifting that here lets the node lifecycle controller sleep.
        if (created.object("spec").has("taints")) {
          write(server, ApiRequest.patch(Requests.path(TYPE, node), ApiRequest.MERGE_PATCH,
              JsonObject.EMPTY.withPath(Json.Null.INSTANCE, "spec", "taints")));
        }
      }
    }
  }

  public static boolean hasFailed(JsonObject node) {
    return node.object("metadata").object("annotations").text(FAILED_ANNOTATION).equals("true");
  }

  /** Whether a kubelet registered the Node, which is not so of one that was written by hand. */
  public static boolean hasKubelet(JsonObject node) {
    return !node.object("status").object("nodeInfo").text("kubeletVersion").isEmpty();
  }

  /** Whether the Node's kubelet runs, and the Node has just joined or was given up for lost. */
  public static boolean owesReport(JsonObject node) {
    JsonObject ready = Conditions.find(node.object("status"), "Ready");
    boolean joined = hasKubelet(node) && ready.text("status").equals("True") && ready.text(HEARTBEAT).isEmpty();
    return !hasFailed(node) && (joined || ready.text("reason").equals("NodeStatusUnknown"));
  }

  static JsonObject healthy(JsonObject status, String now) {
    JsonObject result = status;
    for (JsonObject condition : STATUS.array("conditions").objects()) {
      result = Conditions.set(result, condition.with(HEARTBEAT, now), now);
    }
    return result.with("conditions",
        result.array("conditions").mapObjects(it -> it.text(HEARTBEAT).isEmpty() ? it.with(HEARTBEAT, now) : it));
  }

  /** Worked out from the name, so that the kubelet needs no cache of Nodes. */
  static String address(String node) {
    int host = Math.floorMod(node.hashCode() - "node-1".hashCode(), 254 * 256);
    return "172.18." + host / 254 + "." + (host % 254 + 1);
  }

  private static JsonObject write(ApiServer server, ApiRequest request) {
    ApiResponse response = server.handle(UserAgents.sign(request, UserAgents.KUBELET));
    if (!response.isSuccess()) {
      throw new SimulatorBug("the server refused a built-in Node: " + response.object().text("message"));
    }
    return response.object();
  }

  public static JsonObject manifest(String name, Map<String, String> moreLabels, List<JsonObject> taints,
      Map<String, String> moreCapacity) {
    JsonObject labels = JsonObject.EMPTY.with("kubernetes.io/arch", "amd64").with("kubernetes.io/hostname", name)
        .with("kubernetes.io/os", "linux");
    JsonArray addresses = JsonArray.of(JsonObject.EMPTY.with("type", "InternalIP").with("address", address(name)),
        JsonObject.EMPTY.with("type", "Hostname").with("address", name));
    JsonObject capacity = plus(STATUS.object("capacity"), moreCapacity);
    return JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "Node")
        .with("metadata", JsonObject.EMPTY.with("name", name).with("labels", plus(labels, moreLabels)))
        .with("spec", JsonObject.EMPTY.withOptional("taints", taints.isEmpty() ? null : JsonArray.copyOf(taints)))
        .with("status", STATUS.with("capacity", capacity).with("allocatable", capacity).with("addresses", addresses));
  }

  private static JsonObject plus(JsonObject object, Map<String, String> texts) {
    JsonObject result = object;
    for (Map.Entry<String, String> entry : new TreeMap<>(texts).entrySet()) {
      result = result.with(entry.getKey(), entry.getValue());
    }
    return result;
  }
}
