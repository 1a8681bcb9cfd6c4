package dev.kubesim.controllers.internal.statefulset;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.ControllerRevisions;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The identities that a StatefulSet gives its Pods: a name, a host name and claims for each ordinal. */
record Members(JsonObject set) {
  static final ResourceType CLAIM = new ResourceType("", "v1", "PersistentVolumeClaim", "persistentvolumeclaims", true);

  private static final Pattern ORDINAL = Pattern.compile("0|[1-9][0-9]{0,9}");

  /** What the names of a set's Pods, or of one template's claims, share. */
  static String withoutOrdinal(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('-')));
  }

  static long ordinal(JsonObject pod) {
    String name = Metadata.name(pod);
    return Long.parseLong(name.substring(name.lastIndexOf('-') + 1));
  }

  /** Whether {@code pod} has the name of a member. */
  boolean includes(JsonObject pod) {
    String name = Metadata.name(pod);
    return withoutOrdinal(name).equals(Metadata.name(set))
        && ORDINAL.matcher(name.substring(name.lastIndexOf('-') + 1)).matches();
  }

  long first() {
    return set.object("spec").object("ordinals").integer("start", 0);
  }

  /** One past the last wanted ordinal. */
  long end() {
    return first() + WorkloadSpecs.replicas(set);
  }

  boolean wants(long ordinal) {
    return ordinal >= first() && ordinal < end();
  }

  String podName(long ordinal) {
    return Metadata.name(set) + "-" + ordinal;
  }

  JsonObject newPod(long ordinal, JsonObject revision) {
    JsonObject pod = WorkloadSpecs.newPod(set, ControllerRevisions.template(revision))
        .withPath(Json.of(podName(ordinal)), "metadata", "name")
        .withPath(Json.of(podName(ordinal)), "spec", "hostname")
        .withPath(Json.of(set.object("spec").text("serviceName")), "spec", "subdomain");
    return withVolumes(
        withIdentity(WorkloadSpecs.withLabel(pod, ControllerRevisions.POD_LABEL, Metadata.name(revision))));
  }

  static JsonObject withIdentity(JsonObject pod) {
    return WorkloadSpecs.withLabel(
        WorkloadSpecs.withLabel(pod, "statefulset.kubernetes.io/pod-name", Metadata.name(pod)),
        "apps.kubernetes.io/pod-index", Long.toString(ordinal(pod)));
  }

  /** The claims that the Pod of that ordinal mounts, as they would be created. */
  List<JsonObject> claims(long ordinal) {
    JsonObject selected = set.object("spec").object("selector").object("matchLabels");
    return claimTemplates().stream().map(template -> {
      JsonObject labels = JsonObject.builder().putAll(Metadata.labels(template)).putAll(selected).build();
      return template.with("metadata", template.object("metadata").with("name", claimName(template, ordinal))
          .with("namespace", Metadata.namespace(set)).with("labels", labels));
    }).toList();
  }

  List<JsonObject> claimTemplates() {
    return set.object("spec").array("volumeClaimTemplates").objects();
  }

  private String claimName(JsonObject template, long ordinal) {
    return Metadata.name(template) + "-" + podName(ordinal);
  }

  boolean mountsItsClaims(JsonObject pod) {
    return Pods.claims(pod).containsAll(claimTemplates().stream().map(it -> claimName(it, ordinal(pod))).toList());
  }

  /** A claim takes the place of the Pod template's volume of the same name. */
  JsonObject withVolumes(JsonObject pod) {
    Map<String, JsonObject> volumes = new LinkedHashMap<>();
    for (JsonObject template : claimTemplates()) {
      volumes.put(Metadata.name(template), JsonObject.EMPTY.with("name", Metadata.name(template))
          .withPath(Json.of(claimName(template, ordinal(pod))), "persistentVolumeClaim", "claimName"));
    }
    pod.object("spec").array("volumes").objects().forEach(volume -> volumes.putIfAbsent(volume.text("name"), volume));
    return pod.withPath(JsonArray.copyOf(List.copyOf(volumes.values())), "spec", "volumes");
  }
}
