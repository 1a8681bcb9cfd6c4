package dev.kubesim.cli;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.SchemaValues;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Words the scenario that {@code init} writes: make each resource, edit it, restart the operator, and delete it. */
final class FirstScenario {
  private final Operator operator;
  private final ProjectManifests manifests;
  private final Path file;
  private final Set<String> setup = new LinkedHashSet<>();
  private final List<String> steps = new ArrayList<>();
  private final List<String> deletes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  FirstScenario(Operator operator, ProjectManifests manifests, Path file) {
    this.operator = operator;
    this.manifests = manifests;
    this.file = file;
    manifests.definitions().forEach(definition -> setup.add(reference(definition)));
    operator.kinds().forEach(this::exercise);
    if (operator.kinds().isEmpty()) {
      notes.add("found no kind that the operator reconciles; add a step that applies one");
    }
  }

  /** What the user should look at. */
  List<String> notes() {
    return notes;
  }

  private String reference(Manifest manifest) {
    return manifests.fillsItsFile(manifest)
        ? Json.of(file.resolveSibling("").relativize(Path.of(manifest.origin().file())).toString()
            .replace(File.separatorChar, '/')).toString()
        : manifest.object().toString();
  }

  private void exercise(Operator.Kind kind) {
    ResourceType type = kind.type();
    Optional<JsonObject> definition = manifests.definitions().stream().map(Manifest::object)
        .filter(it -> Metadata.name(it).equals(type.plural() + "." + type.group())).findFirst();
    if (definition.isEmpty() && kind.custom()) {
      setup.add(lenientDefinition(type).toString());
      notes.add(
          "found no CRD for " + type.kind() + ", so the scenario has one that takes anything; put yours in its place");
    }
    JsonObject schema = definition.map(it -> SchemaValues.specOf(it, type.version())).orElse(JsonObject.EMPTY);
    Optional<Manifest> given = manifests.sampleOf(type);
    JsonObject sample = given.map(Manifest::object).orElseGet(() -> madeUp(kind, schema));
    String namespace = type.namespaced() ? Metadata.namespace(sample) : "";
    if (!namespace.matches("|default|kube-.*")) {
      setup.add("{apiVersion: v1, kind: Namespace, metadata: {name: " + Json.of(namespace) + "}}");
    }
    String target = "{target: " + Json.of(type.kind().toLowerCase(Locale.ROOT) + "/" + Metadata.name(sample))
        + (namespace.isEmpty() ? "" : ", namespace: " + Json.of(namespace)) + "}";
    steps.add("apply: " + given.map(this::reference).orElse(sample.toString()));
    if (!schema.object("properties").isEmpty()) {
      steps.add("generate: {count: [0, 2], steps: [{edit: " + target + "}]}  # values that the CRD allows");
    }
    deletes.add("delete: " + target);
  }

  private JsonObject madeUp(Operator.Kind kind, JsonObject schema) {
    notes.add("found no sample " + kind.type().kind() + ", so the scenario makes one up; give it real values");
    JsonObject named = JsonObject.EMPTY.with("apiVersion", kind.type().apiVersion()).with("kind", kind.type().kind())
        .withPath(Json.of("sample"), "metadata", "name");
    // The second simplest of each choice: optional fields are there, and numbers are not zero.
    return !kind.custom()
        ? named
        : named.with("spec",
            schema.isEmpty() ? JsonObject.EMPTY : new SchemaValues(bound -> Math.min(1, bound - 1)).of(schema));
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

  String text() {
    List<String> all = new ArrayList<>(steps);
    all.addAll(List.of("settle: {}", "restart: {}", "settle: {}"));
    all.addAll(deletes);
    return """
        # The built-in checks need no assertion. Add your own under "always" and "eventually", such as:
        #   always:
        #     - count: {kind: Pod, atMost: 5}
        apiVersion: kubesim.dev/v1
        kind: Scenario
        metadata:
          name: first
        spec:
        """ + list("setup", setup)
        + list("controllers",
            List.of(operator.main().map("main: "::concat).orElse("reconcilers: " + operator.reconcilers())))
        + list("steps", all);
  }

  private static String list(String key, Collection<String> items) {
    return items.isEmpty()
        ? ""
        : items.stream().collect(Collectors.joining("\n    - ", "  " + key + ":\n    - ", "\n"));
  }
}
