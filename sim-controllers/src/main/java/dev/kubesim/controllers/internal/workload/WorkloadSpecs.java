package dev.kubesim.controllers.internal.workload;

import dev.kubesim.apiserver.LabelSelector;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.OwnerReference;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads objects that have a selector and a Pod template. */
public final class WorkloadSpecs {
  public static final ResourceType REPLICATION_CONTROLLER =
      new ResourceType("", "v1", "ReplicationController", "replicationcontrollers", true);
  public static final ResourceType REPLICA_SET = apps("ReplicaSet", "replicasets");
  public static final ResourceType DEPLOYMENT = apps("Deployment", "deployments");
  public static final ResourceType DAEMON_SET = apps("DaemonSet", "daemonsets");
  public static final ResourceType STATEFUL_SET = apps("StatefulSet", "statefulsets");

  /** Creation times are in whole seconds, so names often decide. */
  public static final Comparator<JsonObject> OLDEST_FIRST = Comparator
      .<JsonObject, String>comparing(object -> object.object("metadata").text("creationTimestamp"))
      .thenComparing(Metadata::name);

  private static final List<String> INHERITED = List.of("labels", "annotations", "finalizers");

  private WorkloadSpecs() {}

  private static ResourceType apps(String kind, String plural) {
    return new ResourceType("apps", "v1", kind, plural, true);
  }

  public static long replicas(JsonObject workload) {
    return workload.object("spec").integer("replicas", 1);
  }

  public static LabelSelector selector(JsonObject workload) {
    JsonObject selector = workload.object("spec").object("selector");
    boolean plainMap = workload.text("kind").equals(REPLICATION_CONTROLLER.kind());
    return LabelSelector.of(plainMap ? JsonObject.EMPTY.with("matchLabels", selector) : selector);
  }

  public static JsonObject template(JsonObject workload) {
    return workload.object("spec").object("template");
  }

  /** A count in the status. */
  public static long reported(JsonObject workload, String field) {
    return workload.object("status").integer(field, 0);
  }

  /** For the counts that the server leaves out when they are zero. */
  public static JsonObject withCount(JsonObject status, String field, long count) {
    return count == 0 ? status.without(field) : status.with(field, count);
  }

  public static JsonObject annotations(JsonObject object) {
    return object.object("metadata").object("annotations");
  }

  public static JsonObject withAnnotation(JsonObject object, String key, String value) {
    return object.withPath(Json.of(value), "metadata", "annotations", key);
  }

  public static JsonObject withLabel(JsonObject object, String key, String value) {
    return object.withPath(Json.of(value), "metadata", "labels", key);
  }

  /** Empty if nothing controls {@code object}. */
  public static String controllerUid(JsonObject object) {
    return Metadata.controller(object).map(OwnerReference::uid).orElse("");
  }

  public static JsonObject controllerReference(JsonObject owner) {
    return JsonObject.EMPTY.with("apiVersion", owner.text("apiVersion")).with("kind", owner.text("kind"))
        .with("name", Metadata.name(owner)).with("uid", Metadata.uid(owner)).with("controller", true)
        .with("blockOwnerDeletion", true);
  }

  /** An object with no name yet, which {@code owner} controls. */
  public static JsonObject newChild(ResourceType type, JsonObject owner) {
    return JsonObject.EMPTY.with("apiVersion", type.apiVersion()).with("kind", type.kind()).with("metadata",
        JsonObject.EMPTY.with("namespace", Metadata.namespace(owner)).with("ownerReferences",
            JsonArray.of(controllerReference(owner))));
  }

  public static JsonObject newPod(JsonObject owner, JsonObject template) {
    JsonObject pod = newChild(Pods.TYPE, owner);
    JsonObject metadata = pod.object("metadata").with("generateName", Metadata.name(owner) + "-");
    for (String field : INHERITED) {
      metadata = metadata.withOptional(field, template.at("metadata", field));
    }
    return pod.with("metadata", metadata).with("spec", template.object("spec"));
  }

  /** A whole number, or a percentage of {@code total}. */
  public static long resolve(@Nullable Json amount, long total, RoundingMode rounding) {
    if (amount instanceof Json.Text text) {
      // The server has checked that it is digits and a percent sign.
      BigDecimal share = new BigDecimal(text.value().replace("%", "")).movePointLeft(2);
      return share.multiply(BigDecimal.valueOf(total)).setScale(0, rounding).min(BigDecimal.valueOf(Integer.MAX_VALUE))
          .longValue();
    }
    return amount instanceof Json.Int number ? number.value() : 0;
  }
}
