package dev.kubesim.controllers.internal.daemonset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.NodeFit;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.ControllerRevisions;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The Pods that one DaemonSet makes, and the Nodes that they belong on. */
final class Daemons {
  private static final String GENERATION_LABEL = "pod-template-generation";
  private static final String REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
  private static final String NO_SCHEDULE = "NoSchedule";
  private static final String NO_EXECUTE = "NoExecute";

  private final JsonObject set;
  private final JsonObject spec;
  private final String hash;

  /** What a Node's labels and taints allow. */
  enum Fit {
    WANTED,
    /** A Pod that is there may stay, but none is started. */
    TOLERATED, BARRED
  }

  /** {@code hash} is that of the latest revision. */
  Daemons(JsonObject set, String hash) {
    this.set = set;
    this.hash = hash;
    this.spec = withTolerations(WorkloadSpecs.template(set).object("spec"));
  }

  /** Daemons are part of a Node, so they put up with whatever the cluster says about its health. */
  private static JsonObject withTolerations(JsonObject spec) {
    List<JsonObject> tolerations = new ArrayList<>(spec.array("tolerations").objects());
    Stream.of("not-ready", "unreachable").forEach(taint -> tolerate(tolerations, taint, NO_EXECUTE));
    Stream.of("disk-pressure", "memory-pressure", "pid-pressure", "unschedulable")
        .forEach(taint -> tolerate(tolerations, taint, NO_SCHEDULE));
    if (spec.flag("hostNetwork")) {
      tolerate(tolerations, "network-unavailable", NO_SCHEDULE);
    }
    return spec.with("tolerations", JsonArray.copyOf(tolerations));
  }

  private static void tolerate(List<JsonObject> tolerations, String taint, String effect) {
    JsonObject forEver =
        JsonObject.EMPTY.with("key", "node.kubernetes.io/" + taint).with("operator", "Exists").with("effect", effect);
    tolerations.replaceAll(given -> given.without("tolerationSeconds").equals(forEver) ? forEver : given);
    if (!tolerations.contains(forEver)) {
      tolerations.add(forEver);
    }
  }

  /** The Node that {@code pod} is on or is pinned to; empty if neither. */
  static String nodeOf(JsonObject pod) {
    if (!Pods.nodeName(pod).isEmpty()) {
      return Pods.nodeName(pod);
    }
    return pod.object("spec").object("affinity").object("nodeAffinity").object(REQUIRED).array("nodeSelectorTerms")
        .objects().stream().flatMap(term -> term.array("matchFields").objects().stream())
        .filter(field -> field.text("operator").equals("In")).flatMap(field -> field.array("values").texts().stream())
        .findFirst().orElse("");
  }

  Fit fit(JsonObject node) {
    String named = spec.text("nodeName");
    List<String> effects = node.object("spec").array("taints").objects().stream()
        .filter(taint -> !NodeFit.tolerates(spec, taint)).map(taint -> taint.text("effect")).toList();
    if (effects.contains(NO_EXECUTE) || !NodeFit.selects(spec, node)
        || !(named.isEmpty() || named.equals(Metadata.name(node)))) {
      return Fit.BARRED;
    }
    return effects.contains(NO_SCHEDULE) ? Fit.TOLERATED : Fit.WANTED;
  }

  /** It is left to the scheduler, with an affinity that only {@code node} meets. */
  JsonObject newPod(String node) {
    JsonObject byName = JsonObject.EMPTY.with("key", "metadata.name").with("operator", "In").with("values",
        JsonArray.of(Json.of(node)));
    JsonObject pinned = spec.withPath(JsonArray.of(JsonObject.EMPTY.with("matchFields", JsonArray.of(byName))),
        "affinity", "nodeAffinity", REQUIRED, "nodeSelectorTerms");
    JsonObject pod = WorkloadSpecs.newPod(set, WorkloadSpecs.template(set).with("spec", pinned));
    return WorkloadSpecs.withLabel(WorkloadSpecs.withLabel(pod, ControllerRevisions.POD_LABEL, hash), GENERATION_LABEL,
        generation());
  }

  boolean isUpdated(JsonObject pod) {
    JsonObject labels = Metadata.labels(pod);
    return labels.text(ControllerRevisions.POD_LABEL).equals(hash)
        || labels.text(GENERATION_LABEL).equals(generation());
  }

  private String generation() {
    return WorkloadSpecs.annotations(set).text("deprecated.daemonset.template.generation");
  }
}
