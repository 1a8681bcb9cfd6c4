package dev.kubesim.controllers;

import static dev.kubesim.controllers.Manifests.json;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Workloads for tests. Each is named {@code shop}, selects {@code app=shop} and starts on the image {@code shop:1}. */
final class WorkloadFixtures {
  /** With {@code kubesim.dev/gate} in its readiness gates, a Pod is never Ready. */
  private static final String GATE = "[{'conditionType': 'kubesim.dev/gate'}]";

  private WorkloadFixtures() {}

  static JsonObject workload(String kind, String specFields, Object... arguments) {
    JsonObject spec = Manifests.replicaSet("shop", 0).object("spec").without("replicas");
    return Manifests.named("apps/v1", kind, "shop").with("spec",
        JsonObject.builder().putAll(spec).putAll(json("{" + specFields + "}", arguments)).build());
  }

  /** Pods of the image {@code shop:broken} never become Ready. */
  static void setImage(TestCluster cluster, JsonObject workload, String tag) {
    cluster.patch(workload, """
        {'spec': {'template': {'spec': {'containers': [{'name': 'main', 'image': 'shop:%s'}],
         'readinessGates': %s}}}}""", tag, tag.equals("broken") ? GATE : "null");
  }

  static void fail(TestCluster cluster, JsonObject pod) {
    cluster.accepted(
        ApiRequest.patch(cluster.path(pod) + "/status", ApiRequest.MERGE_PATCH,
            json("{'status': {'phase': 'Failed'}}")));
  }

  static List<String> liveClaims(TestCluster cluster) {
    return cluster.all("persistentvolumeclaims").stream().filter(claim -> !Metadata.isBeingDeleted(claim))
        .map(Metadata::name).toList();
  }

  /** The image tag of a Pod or template. */
  static String tag(JsonObject pod) {
    return pod.object("spec").array("containers").objects().get(0).text("image").substring("shop:".length());
  }

  /** Each ReplicaSet as "tag=replicas". */
  static String sizes(TestCluster cluster) {
    return cluster.all("replicasets").stream()
        .map(set -> tag(WorkloadSpecs.template(set)) + "=" + WorkloadSpecs.replicas(set))
        .sorted().collect(Collectors.joining(" "));
  }

  /** Each condition as "type=status/reason". */
  static List<String> conditions(JsonObject object) {
    return object.object("status").array("conditions").objects().stream()
        .map(it -> it.text("type") + "=" + it.text("status") + "/" + it.text("reason")).toList();
  }

  /** The values that {@code view} goes through from now on. */
  static <T> List<T> follow(TestCluster cluster, Supplier<T> view) {
    List<T> seen = new ArrayList<>(List.of(view.get()));
    cluster.server.onRevision(revision -> {
      T value = view.get();
      if (!value.equals(seen.get(seen.size() - 1))) {
        seen.add(value);
      }
    });
    return seen;
  }
}
