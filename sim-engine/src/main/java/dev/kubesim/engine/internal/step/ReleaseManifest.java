package dev.kubesim.engine.internal.step;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** One manifest of a release, with what its annotations tell an installer. */
record ReleaseManifest(Manifest manifest, String releaseNamespace) {
  static final String HELM_HOOK = "helm.sh/hook";
  static final String HELM_WEIGHT = "helm.sh/hook-weight";
  static final String HELM_DELETE_POLICY = "helm.sh/hook-delete-policy";

  /** Helm's order of kinds. Argo CD's is the same, but for the first. */
  private static final List<String> KINDS = List.of("PriorityClass", "Namespace", "NetworkPolicy", "ResourceQuota",
      "LimitRange", "PodSecurityPolicy", "PodDisruptionBudget", "ServiceAccount", "Secret", "ConfigMap", "StorageClass",
      "PersistentVolume", "PersistentVolumeClaim", "CustomResourceDefinition", "ClusterRole", "ClusterRoleBinding",
      "Role", "RoleBinding", "Service", "DaemonSet", "Pod", "ReplicationController", "ReplicaSet", "Deployment",
      "HorizontalPodAutoscaler", "StatefulSet", "Job", "CronJob", "IngressClass", "Ingress", "APIService");
  static final int UNKNOWN_KIND = KINDS.size();

  static List<ReleaseManifest> of(List<Manifest> manifests, String namespace) {
    return manifests.stream().map(manifest -> new ReleaseManifest(manifest, namespace)).toList();
  }

  /** Both tools send the objects of one kind at once, and those of the next kind when all have been answered. */
  static List<ReleaseManifest> racing(Session session, List<ReleaseManifest> members) {
    List<ReleaseManifest> order = new ArrayList<>();
    for (int end = 1; end <= members.size(); end++) {
      if (end == members.size() || !members.get(end).kind().equals(members.get(end - 1).kind())) {
        order.addAll(session.shuffled(members.subList(order.size(), end)));
      }
    }
    return order;
  }

  JsonObject object() {
    return manifest.object();
  }

  String kind() {
    return object().text("kind");
  }

  String name() {
    return Metadata.name(object()).isEmpty()
        ? object().object("metadata").text("generateName")
        : Metadata.name(object());
  }

  boolean isDefinition() {
    return kind().equals("CustomResourceDefinition");
  }

  boolean holdsOthers() {
    return isDefinition() || kind().equals("Namespace");
  }

  /** Whether {@code home} is its CRD or its Namespace. */
  boolean needs(ReleaseManifest home) {
    JsonObject spec = home.object().object("spec");
    return home.isDefinition()
        ? spec.text("group").equals(group()) && spec.object("names").text("kind").equals(kind())
        : !kind().equals("Namespace") && home.name().equals(namespace());
  }

  boolean isKept() {
    return annotation("helm.sh/resource-policy").contains("keep");
  }

  int kindRank() {
    return KINDS.contains(kind()) ? KINDS.indexOf(kind()) : UNKNOWN_KIND;
  }

  /** Helm removes kinds in the reverse order, except that Services go right after Ingresses. */
  int removalRank() {
    return kindRank() == UNKNOWN_KIND
        ? Integer.MAX_VALUE
        : kind().equals("Service") ? 1 - 2 * KINDS.indexOf("IngressClass") : -2 * kindRank();
  }

  /** The items of a comma-separated annotation. */
  List<String> annotation(String key) {
    return Stream.of(object().object("metadata").object("annotations").text(key).split(",", -1)).map(String::strip)
        .filter(item -> !item.isEmpty()).toList();
  }

  /** Empty unless the annotation is a whole number; both tools then go by 0. */
  Optional<Integer> number(String key) {
    return annotation(key).stream().findFirst().filter(text -> text.matches("[-+]?\\d{1,9}")).map(Integer::valueOf);
  }

  Address address(Session session) {
    return session.locate(object(), releaseNamespace);
  }

  /** Empty if the cluster no longer has it, or its kind. */
  Optional<Address> existing(Session session) {
    return session.world().server().findType(object().text("apiVersion"), kind()).map(_ -> address(session))
        .filter(address -> session.read(address).isPresent());
  }

  /** The object as the cluster has it now. */
  Optional<ReleaseManifest> live(Session session) {
    return existing(session).flatMap(session::read).map(this::holding);
  }

  ReleaseManifest named(String name) {
    return holding(object().withPath(Json.of(name), "metadata", "name"));
  }

  private ReleaseManifest holding(JsonObject object) {
    return new ReleaseManifest(new Manifest(object, manifest.origin()), releaseNamespace);
  }

  /** Whether both are manifests of one object, perhaps in different versions of its kind. */
  boolean isSameObject(ReleaseManifest other) {
    return kind().equals(other.kind()) && name().equals(other.name()) && namespace().equals(other.namespace())
        && group().equals(other.group());
  }

  private String namespace() {
    return Metadata.namespace(object()).isEmpty() ? releaseNamespace : Metadata.namespace(object());
  }

  private String group() {
    return object().text("apiVersion").replaceFirst("/?[^/]*$", "");
  }

  /** Creates it, and gives its address, which has the name that the server generated if it had none. */
  Address create(Session session, JsonObject object, String manager) {
    Address address = address(session);
    Refusal.blame(manifest, () -> session.send("creates " + kind() + " " + name(),
        ApiRequest.post(address.collection() + session.options(manager), ManifestSteps.placed(object, address))));
    return Address.of(address.type(), session.world().history().all().reversed().stream()
        .filter(revision -> revision.type().sameResource(address.type())).findFirst().orElseThrow().object());
  }

  /** Deletes it if it exists, and gives a test for its having gone. */
  BooleanSupplier delete(Session session, Step.Cascade cascade) {
    return existing(session).map(address -> session.delete(address, EditSteps.propagating(cascade))).orElse(() -> true);
  }
}
