package dev.kubesim.cli;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.ResourceType;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Manifest;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.reports.internal.BuildTool;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The Kubernetes objects in a project's files, with those in its sources ahead of those that its build made. */
record ProjectManifests(Path project, List<Manifest> all) {
  private static final List<String> PASSED_OVER = List.of("target", "node_modules");
  /** What comes before a path in the project itself, or in one of the related modules. */
  private static final String IN_A_MODULE = "(\\.\\./(.*/)?)?";
  private static final int DEEPEST = 8;
  /** A build may write the same objects in both forms. */
  private static final Comparator<Path> YAML_FIRST =
      Comparator.comparing((Path file) -> file.toString().endsWith(".json")).thenComparing(Comparator.naturalOrder());

  static ProjectManifests in(Project project) throws IOException {
    List<Manifest> all = new ArrayList<>();
    add(all, project.folder(), project.output(), _ -> true);
    for (Path other : project.related()) {
      // The root of a build holds the other modules too, which may be other operators.
      add(all, other, other.resolve(ClassPathOption.toolOf(other).output()), file -> !isInAModuleOf(other, file));
    }
    return new ProjectManifests(project.folder(), all);
  }

  private static void add(List<Manifest> all, Path folder, Path output, Predicate<Path> wanted) throws IOException {
    for (Path root : List.of(folder, output.resolve("classes"), output.resolve("kubernetes"))) {
      try (Stream<Path> tree = Files.isDirectory(root) ? Files.walk(root, DEEPEST) : Stream.empty()) {
        tree.filter(file -> file.toString().matches("(?i).*\\.(ya?ml|json)") && Files.isRegularFile(file)
            && isSource(root.relativize(file)) && !(root.equals(folder) && file.startsWith(output)))
            .filter(wanted).sorted(YAML_FIRST).forEach(file -> all.addAll(read(file)));
      }
    }
  }

  private static boolean isInAModuleOf(Path root, Path file) {
    return Stream.iterate(file, path -> path != null && path.startsWith(root) && !path.equals(root), Path::getParent)
        .anyMatch(path -> BuildTool.of(path).isPresent());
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

  /** Those that could be for installing: not for tests, and not templates that the operator fills in. */
  List<Manifest> shipped() {
    return all.stream().filter(it -> !where(it).matches(IN_A_MODULE + "src/test/.*") && !isResource(it)).toList();
  }

  /** Those among the operator's resources come last, since they may be templates of what it makes. */
  List<Manifest> samplesOf(ResourceType type) {
    return all.stream()
        .filter(it -> it.object().text("kind").equals(type.kind())
            && it.object().text("apiVersion").equals(type.apiVersion()) && !Metadata.name(it.object()).isEmpty())
        .sorted(Comparator.comparing(this::isResource)).toList();
  }

  private boolean isResource(Manifest manifest) {
    return where(manifest).matches(IN_A_MODULE + "(src/main/resources|target/classes)/(?!META-INF/|k8s/|deploy).*");
  }

  private String where(Manifest manifest) {
    return project.relativize(Path.of(manifest.origin().file())).toString().replace(File.separatorChar, '/');
  }

  /** All that its file holds. */
  List<Manifest> beside(Manifest manifest) {
    return all.stream().filter(other -> other.origin().file().equals(manifest.origin().file())).toList();
  }
}
