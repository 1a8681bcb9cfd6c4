package dev.kubesim.cli;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Manifest;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The {@code setup} of the scenario that {@code init} writes. It holds only objects that a cluster accepts. */
final class FirstSetup {
  private final ProjectManifests manifests;
  private final Path file;
  private final List<String> notes;
  private final TrialCluster cluster = new TrialCluster();
  private final Set<String> entries = new LinkedHashSet<>();
  private final Set<Manifest> used = new HashSet<>();

  FirstSetup(ProjectManifests manifests, Path file, List<String> notes) {
    this.manifests = manifests;
    this.file = file;
    this.notes = notes;
  }

  Set<String> entries() {
    return entries;
  }

  boolean uses(Manifest manifest) {
    return used.contains(manifest);
  }

  TrialCluster cluster() {
    return cluster;
  }

  /** Gives the CRDs that it has taken. */
  List<JsonObject> addDefinitions() {
    List<Manifest> accepted = accepted(manifests.definitions(), "default");
    references(accepted).forEach(entries::add);
    return accepted.stream().map(Manifest::object).toList();
  }

  void addMadeUp(JsonObject object) {
    if (cluster.refusalOf(object, "default").isEmpty()) {
      entries.add(object.toString());
    }
  }

  /** Gives the controller's keys for running as it, or none if its Deployment is refused. */
  List<String> addInstallation(Installation installation) {
    String namespace = installation.namespace();
    JsonObject deployment = installation.deployment();
    Optional<String> refusal = cluster.refusalOf(deployment, namespace);
    if (refusal.isPresent()) {
      leaveOut(installation.workload(), refusal.get());
      return List.of();
    }
    List<Manifest> accepted = accepted(installation.objects(), namespace);
    List<String> parts = new ArrayList<>(references(accepted));
    lacking(installation).forEach(object -> parts.add(object.toString()));
    if (installation.isBarePod()) {
      parts.add(deployment.toString());
      notes.add("the manifests run the operator as bare Pods, which nothing would replace, so the scenario runs it as"
          + " a Deployment of the same Pods");
    }
    if (accepted.stream().flatMap(installation::subjects).anyMatch(subject -> subject.text("namespace").isEmpty())) {
      notes.add("a binding names no namespace for the ServiceAccount " + installation.account()
          + ", so the scenario takes it to be " + namespace);
    }
    entries.add(
        "namespace: " + Json.of(namespace) + "\n      manifests:\n        - " + String.join("\n        - ", parts));
    String key = "deployment: " + Json.of(namespace + "/" + Metadata.name(deployment));
    return installation.containers().size() == 1
        ? List.of(key)
        : List.of(key, "container: " + Json.of(installation.container().text("name")));
  }

  /** An account, and rights for it, which a project may keep in a chart or leave to whoever installs it. */
  private List<JsonObject> lacking(Installation installation) {
    List<JsonObject> made = new ArrayList<>();
    Json account = Json.of(installation.account());
    if (!installation.account().equals("default")
        && installation.named("ServiceAccount", installation.account()).isEmpty()) {
      made.add(Json.parseObject("""
          {"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": %s}}""".formatted(account)));
    }
    if (installation.bindings().noneMatch(used::contains)) {
      notes.add("found no RBAC for the ServiceAccount " + installation.account()
          + ", so the scenario lets it do anything; put your roles in that binding's place");
      made.add(Json.parseObject("""
          {"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRoleBinding", "metadata": {"name": "operator"},
           "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "cluster-admin"},
           "subjects": [{"kind": "ServiceAccount", "name": %s}]}""".formatted(account)));
    }
    return made;
  }

  private List<Manifest> accepted(List<Manifest> wanted, String namespace) {
    List<Manifest> accepted = new ArrayList<>();
    for (Manifest manifest : wanted) {
      Optional<String> refusal = cluster.refusalOf(manifest.object(), namespace);
      if (refusal.isPresent()) {
        leaveOut(manifest, refusal.get());
      } else {
        accepted.add(manifest);
        String own = Metadata.namespace(manifest.object());
        if (!own.equals(namespace) && wanted.stream().noneMatch(it -> isNamespace(it.object(), own))) {
          addNamespace(own);
        }
      }
    }
    used.addAll(accepted);
    return accepted;
  }

  private static boolean isNamespace(JsonObject object, String name) {
    return object.text("kind").equals("Namespace") && Metadata.name(object).equals(name);
  }

  void addNamespace(String name) {
    if (!name.matches("|default|kube-(system|public|node-lease)")
        && used.stream().noneMatch(it -> isNamespace(it.object(), name))) {
      addMadeUp(TrialCluster.namespace(name));
    }
  }

  void leaveOut(Manifest manifest, String why) {
    notes.add("left out the " + manifest.object().text("kind") + " at " + manifest.origin() + ": " + why);
  }

  /** A file stands for its objects if all of them are wanted, and then the scenario follows changes to it. */
  List<String> references(List<Manifest> wanted) {
    return wanted.stream()
        .map(manifest -> wanted.containsAll(manifests.beside(manifest))
            ? path(Path.of(manifest.origin().file()))
            : manifest.object().toString())
        .distinct().toList();
  }

  /** As the scenario would write it. */
  String path(Path other) {
    return Json.of(file.resolveSibling("").relativize(other).toString().replace(File.separatorChar, '/')).toString();
  }
}
