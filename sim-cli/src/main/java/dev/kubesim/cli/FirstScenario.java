package dev.kubesim.cli;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.draw.SchemaValues;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.runtime.Choices;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Words the scenario that {@code init} writes: make each resource, edit it, restart the operator, and delete it. */
final class FirstScenario {
  /** How many made-up objects to offer a CRD, whose rules may be more than its schema shows. */
  private static final int MOST_TRIES = 20;
  private static final JsonObject POD_SPEC = Json.parseObject("""
      {"containers": [{"name": "web", "image": "web:1"}]}""");
  private static final JsonObject WORKLOAD_SPEC = Json.parseObject("""
      {"selector": {"matchLabels": {"app": "sample"}}, "template": {"metadata": {"labels": {"app": "sample"}}}}""")
      .withPath(POD_SPEC, "template", "spec");
  private static final JsonObject SERVICE_SPEC = Json.parseObject("""
      {"ports": [{"port": 80}]}""");

  private final ProjectManifests manifests;
  private final List<String> notes = new ArrayList<>();
  private final FirstSetup setup;
  private final List<String> controller = new ArrayList<>();
  private final List<Exercise> exercises = new ArrayList<>();

  /** The steps for one object. */
  private record Exercise(String kind, List<String> making, String deleting) {}

  FirstScenario(OperatorScan operator, ProjectManifests manifests, Path project, Path file) {
    this.manifests = manifests;
    this.setup = new FirstSetup(manifests, file, notes);
    controller.add(operator.jar().map(jar -> "jar: " + setup.path(jar)).or(() -> operator.main().map("main: "::concat))
        .orElse("reconcilers: " + operator.reconcilers()));
    notes.addAll(operator.notes());
    List<JsonObject> definitions = setup.addDefinitions();
    List<OperatorScan.Kind> kinds =
        operator.kinds().isEmpty() ? definitions.stream().map(FirstScenario::kindOf).toList() : operator.kinds();
    for (OperatorScan.Kind kind : kinds) {
      if (kind.custom() && definitionOf(kind.type(), definitions).isEmpty()) {
        setup.addMadeUp(lenientDefinition(kind.type()));
        notes.add("found no CRD for " + kind.type().kind()
            + ", so the scenario has one that takes anything; put yours in its place");
      }
    }
    Optional<Installation> installation = Installation.find(manifests,
        kinds.stream().map(kind -> kind.type().group()).toList(), String.valueOf(project.getFileName()));
    installation.ifPresentOrElse(found -> controller.addAll(setup.addInstallation(found)),
        () -> notes.add("found no Deployment of the operator, so it runs with no RBAC, variables or probes"));
    String namespace = installation.filter(Installation::isConfined).map(Installation::namespace).orElse("default");
    kinds.forEach(kind -> exercise(kind, namespace, definitionOf(kind.type(), definitions)
        .map(it -> SchemaValues.specOf(it, kind.type().version())).orElse(JsonObject.EMPTY)));
    if (kinds.isEmpty()) {
      notes.add("found no kind that the operator reconciles; add a step that applies one");
    }
  }

  /** What the user should look at. */
  List<String> notes() {
    return notes;
  }

  private static Optional<JsonObject> definitionOf(ResourceType type, List<JsonObject> definitions) {
    return definitions.stream().filter(it -> it.object("spec").text("group").equals(type.group())
        && it.object("spec").object("names").text("kind").equals(type.kind())).findFirst();
  }

  private static OperatorScan.Kind kindOf(JsonObject definition) {
    JsonObject spec = definition.object("spec");
    String version = spec.array("versions").objects().stream().filter(it -> it.flag("storage")).findFirst()
        .orElseThrow().text("name");
    return new OperatorScan.Kind(new ResourceType(spec.text("group"), version, spec.object("names").text("kind"),
        spec.object("names").text("plural"), spec.text("scope").equals("Namespaced")), true);
  }

  private void exercise(OperatorScan.Kind kind, String usualNamespace, JsonObject schema) {
    ResourceType type = kind.type();
    Optional<Manifest> given = manifests.samplesOf(type).stream().filter(it -> !setup.uses(it)).filter(it -> {
      Optional<String> refusal = setup.cluster().refusalOf(it.object(), usualNamespace);
      refusal.ifPresent(why -> setup.leaveOut(it, why));
      return refusal.isEmpty();
    }).findFirst();
    JsonObject sample = given.map(Manifest::object).or(() -> madeUp(kind, schema)).orElse(null);
    if (sample == null) {
      notes.add("found no sample " + type.kind() + ", and could make none up; add a step that applies one");
      return;
    }
    if (given.isEmpty()) {
      notes.add("found no sample " + type.kind() + ", so the scenario makes one up; give it real values");
    }
    String namespace = Metadata.namespace(sample).isEmpty() ? usualNamespace : Metadata.namespace(sample);
    String where = !type.namespaced() || namespace.equals("default") ? "" : ", namespace: " + Json.of(namespace);
    setup.addNamespace(type.namespaced() ? namespace : "");
    String resource = type.kind().toLowerCase(Locale.ROOT) + (kind.custom() ? "." + type.group() : "");
    String target = "{target: " + Json.of(resource + "/" + Metadata.name(sample)) + where + "}";
    String object = given.map(it -> setup.references(List.of(it)).getFirst()).orElse(sample.toString());
    List<String> making = new ArrayList<>();
    making.add("apply: " + (where.isEmpty() ? object : "{manifests: " + object + where + "}"));
    if (!schema.object("properties").isEmpty()) {
      making.add("generate: {count: [0, 2], steps: [{edit: " + target + "}]}  # values that the CRD allows");
    }
    exercises.add(new Exercise(type.kind(), making, "delete: " + target));
  }

  private Optional<JsonObject> madeUp(OperatorScan.Kind kind, JsonObject schema) {
    JsonObject named = JsonObject.EMPTY.with("apiVersion", kind.type().apiVersion()).with("kind", kind.type().kind())
        .withPath(Json.of("sample"), "metadata", "name");
    Choices choices = Choices.of(0);
    // First the second simplest of each choice: optional fields are there, and numbers are not zero.
    Stream<Json> specs = schema.isEmpty()
        ? Stream.of(JsonObject.EMPTY, WORKLOAD_SPEC, POD_SPEC, SERVICE_SPEC)
        : IntStream.range(0, MOST_TRIES)
            .mapToObj(i -> new SchemaValues(i == 0 ? bound -> Math.min(1, bound - 1) : choices::below).of(schema));
    return Stream.concat(specs.map(spec -> named.with("spec", spec)), Stream.of(named))
        .filter(object -> setup.cluster().refusalOf(object, "default").isEmpty()).findFirst();
  }

  private static JsonObject lenientDefinition(ResourceType type) {
    return Json.parseObject("""
        {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": %s},
         "spec": {"group": %s, "scope": "%s", "names": {"kind": %s, "plural": %s},
          "versions": [{"name": %s, "served": true, "storage": true, "subresources": {"status": {}},
           "schema": {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}}}]}}
        """.formatted(Json.of(type.plural() + "." + type.group()), Json.of(type.group()),
        type.namespaced() ? "Namespaced" : "Cluster",
        Json.of(type.kind()), Json.of(type.plural()), Json.of(type.version())));
  }

  /**
   * Leaves out the object whose step a run has refused, and says whether there is one.
   *
   * @param draft the file that holds {@link #text}
   */
  boolean leaveOut(BadScenarioException refusal, Path draft) {
    Origin at = refusal.origin();
    List<String> lines = text().lines().toList();
    String part = at.file().equals(draft.toString()) && at.line() > 0
        ? lines.get(at.line() - 1).strip().replaceFirst("^- ", "")
        : setup.path(Path.of(at.file()).toAbsolutePath());
    Optional<Exercise> blamed =
        exercises.stream().filter(it -> it.deleting().equals(part) || it.making().getFirst().contains(part))
            .findFirst();
    blamed.ifPresent(it -> notes.add("left out the steps for " + it.kind() + ", since " + refusal.problem()));
    return blamed.isPresent() && exercises.remove(blamed.get());
  }

  String text() {
    List<String> steps = new ArrayList<>();
    exercises.forEach(exercise -> steps.addAll(exercise.making()));
    steps.addAll(List.of("settle: {}", "restart: {}", "settle: {}"));
    // What is deleted leaves nothing to judge at the end. Several may need each other, and so all go, in order.
    exercises.reversed().forEach(exercise -> steps.add(exercises.size() > 1
        ? exercise.deleting()
        : "generate: {count: [0, 1], steps: [{" + exercise.deleting() + "}]}  # in some runs"));
    return """
        # The built-in checks need no assertion. Add your own under "always" and "eventually", such as:
        #   always:
        #     - count: {kind: Pod, atMost: 5}
        apiVersion: kubesim.dev/v1
        kind: Scenario
        metadata:
          name: first
        spec:
        """ + list("setup", setup.entries()) + list("controllers", List.of(String.join("\n      ", controller)))
        + list("steps", steps);
  }

  private static String list(String key, Collection<String> items) {
    return items.isEmpty()
        ? ""
        : items.stream().collect(Collectors.joining("\n    - ", "  " + key + ":\n    - ", "\n"));
  }
}
