package dev.kubesim.maven;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;

/** Chooses which of a build's modules a goal is about. */
record Modules(List<MavenProject> all) {
  static final String SCENARIOS = "src/test/scenarios";

  /** Those that have the usual folder of scenarios. */
  Map<MavenProject, List<Path>> withScenarios() throws MojoExecutionException {
    Map<MavenProject, List<Path>> found = new LinkedHashMap<>();
    for (MavenProject module : all) {
      Path folder = folder(module).resolve(SCENARIOS);
      if (Files.isDirectory(folder)) {
        found.computeIfAbsent(hasCode(module) ? module : operator(), key -> new ArrayList<>()).add(folder);
      }
    }
    return found;
  }

  /** The module whose code runs a file or a folder. It is looked for in {@code first}, and then in every module. */
  Map<MavenProject, List<Path>> holding(String name, Path first) throws MojoExecutionException {
    Path given = first.resolve(name).normalize();
    if (Files.exists(given)) {
      return Map.of(around(given), List.of(given));
    }
    Map<MavenProject, List<Path>> found = new LinkedHashMap<>();
    for (MavenProject module : all) {
      Path path = folder(module).resolve(name).normalize();
      if (Files.exists(path)) {
        found.computeIfAbsent(around(path), key -> new ArrayList<>()).add(path);
      }
    }
    if (found.isEmpty()) {
      throw new MojoExecutionException(
          "there is no " + name + " in " + first + (all.size() > 1 ? " or its modules" : ""));
    }
    return found;
  }

  private MavenProject around(Path path) throws MojoExecutionException {
    MavenProject nearest = null;
    for (MavenProject module : all) {
      if (path.startsWith(folder(module)) && (nearest == null || folder(module).startsWith(folder(nearest)))) {
        nearest = module;
      }
    }
    return nearest != null && hasCode(nearest) ? nearest : operator();
  }

  /** The one module with main code that no other uses at run time. */
  MavenProject operator() throws MojoExecutionException {
    List<MavenProject> withCode = all.stream().filter(Modules::hasCode).toList();
    List<MavenProject> shipped =
        withCode.stream().filter(module -> Files.isDirectory(folder(module).resolve("src/main"))).toList();
    List<MavenProject> candidates = shipped.isEmpty() ? withCode : shipped;
    List<MavenProject> unused =
        candidates.stream().filter(module -> candidates.stream().noneMatch(other -> uses(other, module))).toList();
    if (unused.size() == 1) {
      return unused.get(0);
    }
    throw new MojoExecutionException(unused.isEmpty()
        ? "no module of this build has code; run the goal in the operator's module"
        : "cannot tell which module is the operator; add one of these to the command: "
            + unused.stream().map(module -> "-pl :" + module.getArtifactId()).collect(Collectors.joining(", ")));
  }

  private static boolean uses(MavenProject user, MavenProject module) {
    return user.getDependencies().stream().anyMatch(dependency -> !Artifact.SCOPE_TEST.equals(dependency.getScope())
        && dependency.getGroupId().equals(module.getGroupId())
        && dependency.getArtifactId().equals(module.getArtifactId()));
  }

  private static boolean hasCode(MavenProject module) {
    return !module.getPackaging().equals("pom");
  }

  static Path folder(MavenProject module) {
    return module.getBasedir().toPath().normalize();
  }
}
