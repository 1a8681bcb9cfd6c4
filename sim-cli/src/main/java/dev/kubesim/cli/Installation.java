package dev.kubesim.cli;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Manifest;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The manifests of a project that run its operator: a Deployment or a Pod, and whatever that needs. */
final class Installation {
  private static final Pattern OPERATOR = Pattern.compile("operator|controller|manager");

  private final Manifest workload;
  /** The project's objects, those nearest to the workload first. */
  private final List<Manifest> nearby;
  private final List<String> groups;
  private final String project;

  private Installation(Manifest workload, ProjectManifests manifests, List<String> groups, String project) {
    this.workload = workload;
    this.groups = groups;
    this.project = project;
    Set<List<String>> seen = new HashSet<>();
    this.nearby = manifests.shipped().stream().sorted(Comparator.comparing(this::distanceTo))
        .filter(it -> seen.add(List.of(kind(it), Metadata.namespace(it.object()), Metadata.name(it.object()))))
        .toList();
  }

  /**
   * The workload that is likeliest to be the operator's, if any is likely.
   *
   * @param groups the API groups of the kinds that it reconciles
   */
  static Optional<Installation> find(ProjectManifests manifests, List<String> groups, String project) {
    return manifests.shipped().stream()
        .filter(it -> Controller.Deployment.isOne(it.object()) || kind(it).equals("Pod"))
        .map(it -> new Installation(it, manifests, groups, project.toLowerCase(Locale.ROOT)))
        .filter(it -> !it.containers().isEmpty() && it.likelihood() > 1)
        .min(Comparator.comparing((Installation it) -> -it.likelihood()).thenComparing(Installation::isBarePod)
            .thenComparing(it -> it.workload.origin().file().length()));
  }

  private int likelihood() {
    String names = Metadata.name(workload.object()) + " " + container().text("image");
    return (bindings().anyMatch(this::grantsItsKinds) ? 4 : 0) + (bindings().findAny().isPresent() ? 1 : 0)
        + (OPERATOR.matcher(names).find() ? 1 : 0) + (names.contains(project) ? 1 : 0);
  }

  private static String kind(Manifest manifest) {
    return manifest.object().text("kind");
  }

  private int distanceTo(Manifest other) {
    Path own = Path.of(workload.origin().file());
    Path file = Path.of(other.origin().file());
    return file.equals(own) ? 0 : file.resolveSibling("").equals(own.resolveSibling("")) ? 1 : 2;
  }

  Manifest workload() {
    return workload;
  }

  boolean isBarePod() {
    return kind(workload).equals("Pod");
  }

  private JsonObject template() {
    return isBarePod() ? workload.object() : workload.object().object("spec").object("template");
  }

  List<JsonObject> containers() {
    return template().object("spec").array("containers").objects();
  }

  /** The operator's own, among any sidecars. */
  JsonObject container() {
    return containers().stream().filter(it -> it.text("image").contains(project)).findFirst()
        .or(() -> containers().stream().filter(it -> OPERATOR.matcher(it.text("name")).find()).findFirst())
        .orElse(containers().getFirst());
  }

  String account() {
    return Controller.Deployment.accountOf(JsonObject.EMPTY.withPath(template(), "spec", "template"));
  }

  /** Its own, or else the one in which its bindings expect it. */
  String namespace() {
    return Stream
        .concat(Stream.of(Metadata.namespace(workload.object())),
            bindings().flatMap(this::subjects).map(subject -> subject.text("namespace")))
        .filter(name -> !name.isEmpty()).findFirst().orElse("default");
  }

  Stream<Manifest> bindings() {
    return nearby.stream().filter(it -> kind(it).endsWith("RoleBinding") && subjects(it).findAny().isPresent());
  }

  Stream<JsonObject> subjects(Manifest binding) {
    return binding.object().array("subjects").objects().stream()
        .filter(subject -> subject.text("kind").equals("ServiceAccount") && subject.text("name").equals(account()));
  }

  private Optional<Manifest> roleOf(Manifest binding) {
    JsonObject role = binding.object().object("roleRef");
    return named(role.text("kind"), role.text("name"));
  }

  private boolean grantsItsKinds(Manifest binding) {
    return roleOf(binding).stream().flatMap(role -> role.object().array("rules").objects().stream())
        .flatMap(rule -> rule.array("apiGroups").texts().stream()).anyMatch(groups::contains);
  }

  /** Whether its roles let it see what it reconciles in its own namespace alone. */
  boolean isConfined() {
    List<String> kinds = bindings().filter(this::grantsItsKinds).map(Installation::kind).toList();
    return kinds.contains("RoleBinding") && !kinds.contains("ClusterRoleBinding");
  }

  Optional<Manifest> named(String kind, String name) {
    return nearby.stream().filter(it -> kind(it).equals(kind) && Metadata.name(it.object()).equals(name)).findFirst();
  }

  /** Its file's objects, and those from other files that it refers to or that refer to it. */
  List<Manifest> objects() {
    Set<Manifest> all = new LinkedHashSet<>();
    nearby.stream().filter(it -> distanceTo(it) == 0).forEach(all::add);
    named("Namespace", namespace()).ifPresent(all::add);
    named("ServiceAccount", account()).ifPresent(all::add);
    bindings().forEach(binding -> {
      roleOf(binding).ifPresent(all::add);
      all.add(binding);
    });
    String spec = template().object("spec").toString();
    nearby.stream().filter(it -> kind(it).matches("ConfigMap|Secret|PersistentVolumeClaim|PriorityClass")
        && spec.contains(Json.of(Metadata.name(it.object())).toString())).forEach(all::add);
    for (Manifest certificate : nearby.stream().filter(it -> kind(it).equals("Certificate")
        && spec.contains(Json.of(it.object().object("spec").text("secretName")).toString())).toList()) {
      for (String store : List.of("pkcs12", "jks")) {
        named("Secret", certificate.object().object("spec").object("keystores").object(store)
            .object("passwordSecretRef").text("name")).ifPresent(all::add);
      }
      all.add(certificate);
    }
    for (Manifest service : nearby.stream().filter(this::leadsHere).toList()) {
      all.add(service);
      nearby.stream().filter(it -> calls(it, Metadata.name(service.object()))).forEach(all::add);
    }
    return List.copyOf(all);
  }

  private boolean leadsHere(Manifest service) {
    JsonObject selector = service.object().object("spec").object("selector");
    return kind(service).equals("Service") && !selector.isEmpty()
        && Metadata.labels(template()).fields().entrySet().containsAll(selector.fields().entrySet());
  }

  private static boolean calls(Manifest configuration, String service) {
    return configuration.object().array("webhooks").objects().stream()
        .anyMatch(webhook -> webhook.object("clientConfig").object("service").text("name").equals(service));
  }

  /** For bare Pods, a Deployment with a replica for each of those that lie together and have the same image. */
  JsonObject deployment() {
    if (!isBarePod()) {
      return workload.object();
    }
    long pods = nearby.stream().filter(it -> kind(it).equals("Pod") && distanceTo(it) <= 1 && it.object().object("spec")
        .array("containers").objects().stream().anyMatch(one -> one.text("image").equals(container().text("image"))))
        .count();
    String name = Metadata.name(workload.object()).replaceFirst("-\\d+$", "");
    JsonObject labels = Metadata.labels(template()).with("kubesim.dev/operator", name);
    return JsonObject.EMPTY.with("apiVersion", "apps/v1").with("kind", "Deployment")
        .withPath(Json.of(name), "metadata", "name").with("spec",
            JsonObject.EMPTY.with("replicas", pods).withPath(labels, "selector", "matchLabels").with("template",
                JsonObject.EMPTY.withPath(labels, "metadata", "labels").with("spec",
                    template().object("spec").without("restartPolicy"))));
  }
}
