package dev.kubesim.engine.internal.format;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.shared.ClientSideApply;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.format.Value.Mapping;
import dev.kubesim.engine.internal.format.Value.Scalar;
import dev.kubesim.engine.internal.format.Value.Sequence;
import dev.kubesim.engine.scenario.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one scenario's Kubernetes objects, from files, from folders and inline. */
final class ManifestReader {
  private static final int MAX_TOTAL_MIB = 32;

  private static final List<String> NEEDED_BY_OTHERS = List.of("Namespace", "CustomResourceDefinition");
  private static final List<String> BUILT_IN_NAMESPACES =
      List.of("default", "kube-system", "kube-public", "kube-node-lease");
  private static final List<String> SET_BY_SERVER =
      List.of("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink");

  private final Source source;
  private long totalBytes;

  ManifestReader(Source source) {
    this.source = source;
  }

  /** Takes a path, an object, or a list of those. */
  List<Manifest> read(Value value) {
    return switch (value) {
      case Sequence sequence -> sequence.items().stream().flatMap(item -> read(item).stream()).toList();
      case Mapping mapping -> objects(mapping, JsonObject.EMPTY).toList();
      case Scalar scalar when scalar.isNull() -> throw value.mustBe("a path or an object");
      case Scalar scalar -> fromPath(scalar);
    };
  }

  /** As {@link #read}, with what other objects need put first, since a folder's order is only that of its names. */
  List<Manifest> readSetup(Value value) {
    Map<String, Manifest> namespaces = new LinkedHashMap<>();
    List<Manifest> given = setupEntry(value, namespaces);
    given.stream().map(Manifest::object).filter(object -> object.text("kind").equals("Namespace")).map(Metadata::name)
        .forEach(namespaces::remove);
    BUILT_IN_NAMESPACES.forEach(namespaces::remove);
    return Stream.concat(namespaces.values().stream(), given.stream())
        .sorted(Comparator.comparing(manifest -> !NEEDED_BY_OTHERS.contains(manifest.object().text("kind")))).toList();
  }

  /** An entry may give the namespace of objects that name none, which is then added to {@code namespaces}. */
  private List<Manifest> setupEntry(Value entry, Map<String, Manifest> namespaces) {
    if (entry instanceof Sequence sequence) {
      return sequence.items().stream().flatMap(item -> setupEntry(item, namespaces).stream()).toList();
    }
    if (entry.find("kind").isPresent() || (entry.find("manifests").isEmpty() && entry.find("namespace").isEmpty())) {
      return read(entry);
    }
    List<Manifest> manifests = read(entry.withOnly(Grammar.SETUP_ENTRY).require("manifests"));
    if (entry.find("namespace").isEmpty()) {
      return manifests;
    }
    Json namespace = Json.of(Names.namespaceOf(entry));
    namespaces.putIfAbsent(Names.namespaceOf(entry),
        new Manifest(type("v1", "Namespace").withPath(namespace, "metadata", "name"), entry.origin()));
    return manifests.stream().map(it -> new Manifest(placed(it.object(), namespace), it.origin())).toList();
  }

  /** Applying it takes the namespace off again if its kind has none. As with kustomize, accounts get it too. */
  private static JsonObject placed(JsonObject object, Json namespace) {
    JsonObject placed =
        Metadata.namespace(object).isEmpty() ? object.withPath(namespace, "metadata", "namespace") : object;
    if (!object.text("kind").equals("ClusterRoleBinding") || object.array("subjects").isEmpty()) {
      return placed;
    }
    return placed.with("subjects", object.array("subjects")
        .mapObjects(subject -> subject.text("kind").equals("ServiceAccount") && subject.text("namespace").isEmpty()
            ? subject.with("namespace", namespace)
            : subject));
  }

  Source source() {
    return source;
  }

  /** As {@link #read}, but an inline object keeps its resourceVersion, which was written there on purpose. */
  List<Manifest> readKeepingVersion(Value value) {
    if (value instanceof Sequence sequence) {
      return sequence.items().stream().flatMap(item -> readKeepingVersion(item).stream()).toList();
    }
    Optional<Value> version = value.find("metadata").flatMap(metadata -> metadata.find("resourceVersion"));
    return read(value).stream().map(manifest -> version.map(given -> new Manifest(
        manifest.object().withPath(Json.of(given.asText()), "metadata", "resourceVersion"), manifest.origin()))
        .orElse(manifest)).toList();
  }

  private List<Manifest> fromPath(Value written) {
    Path path = source.manifestPath(written);
    try {
      List<Path> files = Files.isDirectory(path) ? filesIn(path) : List.of(path);
      for (Path file : files) {
        // A file past its own limit gets that error instead.
        totalBytes += Math.min(Files.size(file), Documents.MAX_FILE_BYTES);
      }
      if (totalBytes > MAX_TOTAL_MIB << 20) {
        throw written.error("the scenario's manifests add up to more than the limit of " + MAX_TOTAL_MIB + " MiB");
      }
      List<Manifest> manifests = files.stream().flatMap(file -> Documents.read(file, Dialect.KUBECTL).stream())
          .flatMap(document -> objects(document, JsonObject.EMPTY)).toList();
      if (manifests.isEmpty()) {
        throw written.error(Wording.quote(path.toString()) + " holds no objects");
      }
      return manifests;
    } catch (IOException e) {
      throw Documents.unreadable(path, e);
    }
  }

  /** As with {@code kubectl apply -f}, subfolders are left out. */
  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(Documents::hasKnownExtension).filter(Files::isRegularFile).sorted().toList();
    }
  }

  private Stream<Manifest> objects(Value value, JsonObject impliedType) {
    Mapping mapping = value.asMapping();
    boolean implied = !impliedType.isEmpty() && value.find("apiVersion").isEmpty() && value.find("kind").isEmpty();
    String apiVersion = implied ? impliedType.text("apiVersion") : string(value.require("apiVersion"));
    String kind = implied ? impliedType.text("kind") : string(value.require("kind"));
    if (apiVersion.equals(ScenarioReader.API_VERSION)) {
      throw value.error("this is a kubesim " + kind + ", not an object to apply");
    }
    if (kind.endsWith("List") && mapping.fields().containsKey("items")) {
      // The API server leaves the type off the items of a PodList and its like.
      JsonObject itemType = kind.equals("List") ? JsonObject.EMPTY : type(apiVersion, kind.replaceFirst("List$", ""));
      return value.list("items").stream().flatMap(item -> objects(item, itemType));
    }
    Value metadata = value.require("metadata").asMapping();
    string(metadata.peek("name").isEmpty() && metadata.find("generateName").isPresent()
        ? metadata.require("generateName")
        : metadata.require("name"));
    JsonObject object = implied ? value.asObject().with("apiVersion", apiVersion).with("kind", kind) : value.asObject();
    return Stream.of(new Manifest(source instanceof Source.File ? withoutHistory(object) : object, value.origin()));
  }

  private static JsonObject type(String apiVersion, String kind) {
    return JsonObject.EMPTY.with("apiVersion", apiVersion).with("kind", kind);
  }

  static String string(Value value) {
    String text = value.asText();
    if (!(value.asJson() instanceof Json.Text)) {
      throw value.mustBe("a string (put it in quotes)");
    }
    return text;
  }

  /** Drops what {@code kubectl get -o yaml} shows of the object's life in another cluster. */
  private static JsonObject withoutHistory(JsonObject object) {
    JsonObject metadata = object.object("metadata");
    for (String field : SET_BY_SERVER) {
      metadata = metadata.without(field);
    }
    if (metadata.object("annotations").has(ClientSideApply.LAST_APPLIED)) {
      JsonObject annotations = metadata.object("annotations").without(ClientSideApply.LAST_APPLIED);
      metadata = annotations.isEmpty() ? metadata.without("annotations") : metadata.with("annotations", annotations);
    }
    return object.with("metadata", metadata);
  }
}
