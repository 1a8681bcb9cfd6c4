package dev.kubesim.cli;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.ScenarioParts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Kubernetes objects in a project's files, with those in its sources ahead of those that its build made. */
record ProjectManifests(List<Manifest> all) {
  private static final List<String> PASSED_OVER = List.of("target", "node_modules");
  private static final int DEEPEST = 8;

  static ProjectManifests in(Path project) throws IOException {
    List<Manifest> all = new ArrayList<>();
    for (Path root : List.of(project, project.resolve("target/classes"), project.resolve("target/kubernetes"))) {
      try (Stream<Path> tree = Files.isDirectory(root) ? Files.walk(root, DEEPEST) : Stream.empty()) {
        tree.filter(file -> file.toString().matches("(?i).*\\.(ya?ml|json)") && Files.isRegularFile(file)
            && isSource(root.relativize(file)))
            .sorted().forEach(file -> all.addAll(read(file)));
      }
    }
    return new ProjectManifests(all);
  }

  private static boolean isSource(Path relative) {
    return IntStream.range(0, relative.getNameCount()).mapToObj(i -> relative.getName(i).toString())
        .noneMatch(name -> name.startsWith(".") || PASSED_OVER.contains(name));
  }

  private static List<Manifest> read(Path file) {
    try {
      return ScenarioParts.manifests(Json.of(file.toString()), new Origin(file.toString(), 0));
    } catch (BadScenarioException noManifest) {
      // Such as a chart's template, or the application's settings.
      return List.of();
    }
  }

  /** Each CRD once. */
  List<Manifest> definitions() {
    Set<String> names = new HashSet<>();
    return all.stream().filter(
        it -> it.object().text("apiVersion").equals("apiextensions.k8s.io/v1") && names.add(Metadata.name(it.object())))
        .toList();
  }

  Optional<Manifest> sampleOf(ResourceType type) {
    return all.stream()
        .filter(it -> it.object().text("kind").equals(type.kind())
            && it.object().text("apiVersion").equals(type.apiVersion())
            && !Metadata.name(it.object()).isEmpty())
        .findFirst();
  }

  /** Whether its file holds nothing of another kind, and so can be named in place of it. */
  boolean fillsItsFile(Manifest manifest) {
    return all.stream().filter(other -> other.origin().file().equals(manifest.origin().file()))
        .allMatch(other -> other.object().text("kind").equals(manifest.object().text("kind")));
  }
}
