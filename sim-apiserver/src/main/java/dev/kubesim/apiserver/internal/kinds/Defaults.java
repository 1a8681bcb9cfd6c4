package dev.kubesim.apiserver.internal.kinds;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.facts.Facts;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.internal.rules.ServiceTypes;
import dev.kubesim.apiserver.internal.schema.BuiltinSchemas;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The defaulting of each built-in struct, by the name of its schema. Fixed values are in {@code defaults.txt}; the
 * rules here are those that depend on other fields.
 */
final class Defaults {
  /** Fields that are in the schema, and that the server drops because their features are off by default. */
  private static final Map<String, List<String>> GATED_OFF = Map.of(
      "core.v1.VolumeProjection", List.of("clusterTrustBundle", "podCertificate"),
      "core.v1.EnvVarSource", List.of("fileKeyRef"),
      "apps.v1.DeploymentStatus", List.of("terminatingReplicas"), "apps.v1.ReplicaSetStatus",
      List.of("terminatingReplicas"),
      "apps.v1.RollingUpdateStatefulSetStrategy", List.of("maxUnavailable"),
      "coordination.v1.LeaseSpec", List.of("strategy", "preferredHolder"), "core.v1.PodSpec",
      List.of("hostnameOverride"),
      "core.v1.Lifecycle", List.of("stopSignal"), "autoscaling.v2.HPAScalingRules", List.of("tolerance"));
  static final Map<String, UnaryOperator<JsonObject>> BY_SCHEMA = load();

  private static final String PREFIX = "io.k8s.api.";

  private Defaults() {}

  private static Map<String, UnaryOperator<JsonObject>> load() {
    Map<String, UnaryOperator<JsonObject>> rules = new HashMap<>();
    Facts fixed = new Facts("defaults.txt");
    for (String name : fixed.names()) {
      JsonObject values = fixed.get(name);
      rules.put(name, object -> fillFixed(object, name, values));
    }
    add(rules, PREFIX + "core.v1.Container", PodDefaults::container);
    add(rules, PREFIX + "core.v1.EphemeralContainer", PodDefaults::container);
    add(rules, PREFIX + "core.v1.Volume", PodDefaults::volume);
    add(rules, PREFIX + "core.v1.PodSpec", PodDefaults::spec);
    add(rules, PREFIX + "core.v1.PodSpec", Defaults::withoutRestartRules);
    add(rules, PREFIX + "core.v1.PodSpec", PodDefaults::withoutImageVolumes);
    add(rules, PREFIX + "core.v1.PodStatus", PodDefaults::status);
    add(rules, PREFIX + "core.v1.Pod", PodDefaults::pod);
    add(rules, PREFIX + "core.v1.ServicePort", Defaults::servicePort);
    add(rules, PREFIX + "core.v1.Service", Defaults::service);
    add(rules, PREFIX + "core.v1.Secret", Defaults::secret);
    add(rules, PREFIX + "core.v1.Namespace", Defaults::namespace);
    add(rules, PREFIX + "core.v1.NodeStatus", status -> copy(status, "capacity", "allocatable"));
    add(rules, PREFIX + "core.v1.NodeSpec", Defaults::nodeRanges);
    add(rules, PREFIX + "core.v1.ServiceAccount", Defaults::serviceAccount);
    GATED_OFF.forEach((schema, names) -> add(rules, PREFIX + schema,
        object -> object.map((name, value) -> names.contains(name) ? null : value)));
    add(rules, PREFIX + "core.v1.LimitRangeItem", Defaults::limitRangeItem);
    add(rules, PREFIX + "core.v1.ReplicationController", WorkloadDefaults::replicationController);
    add(rules, PREFIX + "apps.v1.DeploymentStrategy", WorkloadDefaults::deploymentStrategy);
    add(rules, PREFIX + "apps.v1.DaemonSet", DaemonSetStrategy::defaults);
    add(rules, PREFIX + "apps.v1.DaemonSetUpdateStrategy", WorkloadDefaults::daemonSetStrategy);
    add(rules, PREFIX + "apps.v1.StatefulSetUpdateStrategy", WorkloadDefaults::statefulSetStrategy);
    add(rules, PREFIX + "apps.v1.StatefulSetSpec", WorkloadDefaults::statefulSetSpec);
    add(rules, PREFIX + "batch.v1.Job", WorkloadDefaults::job);
    add(rules, PREFIX + "autoscaling.v2.HorizontalPodAutoscalerSpec", Autoscalers::defaults);
    add(rules, PREFIX + "rbac.v1.Subject", Defaults::subject);
    add(rules, PREFIX + "networking.v1.NetworkPolicySpec", Defaults::networkPolicy);
    add(rules, BuiltinSchemas.EXTENSIONS + "CustomResourceDefinition", DefinitionStrategy::defaults);
    return rules;
  }

  private static void add(Map<String, UnaryOperator<JsonObject>> rules, String schema, UnaryOperator<JsonObject> rule) {
    rules.merge(schema, rule, (first, second) -> object -> second.apply(first.apply(object)));
  }

  private static JsonObject fillFixed(JsonObject object, String schema, JsonObject values) {
    JsonObject filled = object;
    for (int i = 0; i < values.size(); i++) {
      String name = values.nameAt(i);
      if (!(object.get(name) instanceof Json.Text text && text.value().isEmpty() && isPointer(schema, name))) {
        filled = fill(filled, name, values.valueAt(i));
      }
    }
    return filled;
  }

  private static boolean isPointer(String schema, String field) {
    return Objects.requireNonNull(BuiltinSchemas.named(schema).properties().get(field)).isPointer();
  }

  /** For a field that is a pointer in Go, which keeps an empty string. */
  static JsonObject fillPointer(JsonObject object, String name, String value) {
    return object.has(name) ? object : object.with(name, value);
  }

  /** Sets each of {@code values} that the object lacks, or has as an empty string. */
  static JsonObject fill(JsonObject object, JsonObject values) {
    JsonObject filled = object;
    for (int i = 0; i < values.size(); i++) {
      filled = fill(filled, values.nameAt(i), values.valueAt(i));
    }
    return filled;
  }

  static JsonObject fill(JsonObject object, String name, Json value) {
    Json given = object.get(name);
    boolean unset =
        given == null || given instanceof Json.Null || (given instanceof Json.Text t && t.value().isEmpty());
    return unset ? object.with(name, value) : object;
  }

  static JsonObject fill(JsonObject object, String name, String value) {
    return fill(object, name, Json.of(value));
  }

  /** The name of the newest class whose annotation, in the domain with this first label, marks it as the default. */
  static Optional<Json> defaultClass(Collection<JsonObject> classes, String label) {
    return classes.stream().map(each -> each.object("metadata"))
        .filter(each -> each.object("annotations").text(label + ".kubernetes.io/is-default-class").equals("true"))
        .max(Comparator.comparing(each -> each.text("creationTimestamp"))).map(newest -> Json.of(newest.text("name")));
  }

  /** Fills one field from another. */
  static JsonObject copy(JsonObject object, String from, String to) {
    return object.has(to) ? object : object.withOptional(to, object.get(from));
  }

  /** Fills the entries of one map from those of another. */
  static JsonObject copyEntries(JsonObject object, String from, String to) {
    return object.has(from) && !object.object(to).fields().keySet().containsAll(object.object(from).names())
        ? object.with(to, MergePatch.apply(object.object(from), object.object(to)).sorted())
        : object;
  }

  /** Behind a feature gate that is off, but for the policy that makes an init container a sidecar. */
  private static JsonObject withoutRestartRules(JsonObject spec) {
    return spec.get("containers") instanceof JsonArray containers
        ? spec.with("containers",
            containers.mapObjects(each -> each.without("restartPolicy").without("restartPolicyRules")))
        : spec;
  }

  private static JsonObject servicePort(JsonObject port) {
    boolean unset = port.integer("targetPort", -1) == 0 || Json.of("").equals(port.get("targetPort"));
    return unset ? port.with("targetPort", port.integer("port", 0)) : port;
  }

  private static JsonObject service(JsonObject service) {
    JsonObject spec = service.object("spec");
    String type = spec.text("type");
    if (spec.text("sessionAffinity").equals("None")) {
      spec = spec.without("sessionAffinityConfig");
    } else if (spec.at("sessionAffinityConfig", "clientIP", "timeoutSeconds") == null) {
      spec = spec.withPath(Json.of(10_800), "sessionAffinityConfig", "clientIP", "timeoutSeconds");
    }
    if (ServiceTypes.isExternallyReachable(spec)) {
      spec = fill(spec, "externalTrafficPolicy", "Cluster");
    }
    if (!type.equals("ExternalName")) {
      spec = fillPointer(spec, "internalTrafficPolicy", "Cluster");
    }
    if (!type.equals("LoadBalancer")) {
      return service.with("spec", spec);
    }
    JsonArray ingress = service.object("status").object("loadBalancer").array("ingress")
        .mapObjects(point -> point.has("ip") ? fill(point, "ipMode", "VIP") : point);
    return (ingress.isEmpty() ? service : service.withPath(ingress, "status", "loadBalancer", "ingress")).with("spec",
        fill(spec, "allocateLoadBalancerNodePorts", Json.of(true)));
  }

  private static JsonObject secret(JsonObject secret) {
    if (!secret.has("stringData")) {
      return secret;
    }
    JsonObject texts = secret.object("stringData");
    JsonObject encoded = texts.map(
        (key, text) -> Json.of(Base64.getEncoder().encodeToString(texts.text(key).getBytes(StandardCharsets.UTF_8))));
    return secret.without("stringData").with("data", MergePatch.apply(secret.object("data"), encoded).sorted());
  }

  private static JsonObject namespace(JsonObject namespace) {
    String name = Metadata.name(namespace);
    return name.isEmpty()
        ? namespace
        : namespace.withPath(Json.of(name), "metadata", "labels", "kubernetes.io/metadata.name");
  }

  private static JsonObject limitRangeItem(JsonObject item) {
    return item.text("type").equals("Container")
        ? copyEntries(copyEntries(copyEntries(item, "max", "default"), "default", "defaultRequest"), "min",
            "defaultRequest")
        : item;
  }

  private static JsonObject subject(JsonObject subject) {
    boolean person = subject.text("kind").equals("User") || subject.text("kind").equals("Group");
    return person ? fill(subject, "apiGroup", "rbac.authorization.k8s.io") : subject;
  }

  private static JsonObject networkPolicy(JsonObject spec) {
    return fill(spec, "policyTypes",
        JsonArray.ofTexts(spec.has("egress") ? List.of("Ingress", "Egress") : List.of("Ingress")));
  }

  /** The single range is the first of the list, and wins if they differ. */
  private static JsonObject nodeRanges(JsonObject spec) {
    String first = spec.array("podCIDRs").texts().stream().findFirst().orElse("");
    if (!spec.has("podCIDR")) {
      return first.isEmpty() ? spec : spec.with("podCIDR", first);
    }
    return spec.text("podCIDR").equals(first)
        ? spec
        : spec.with("podCIDRs", JsonArray.ofTexts(List.of(spec.text("podCIDR"))));
  }

  private static JsonObject serviceAccount(JsonObject account) {
    return account.map((name, value) -> name.equals("secrets")
        ? account.array(name).mapObjects(secret -> JsonObject.EMPTY.withOptional("name", secret.get("name")))
        : value);
  }
}
