package dev.kubesim.cli;

import dev.kubesim.engine.internal.classpath.Wildcards;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.reports.internal.BuildTool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where the controllers' classes are. */
final class ClassPathOption {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Option(names = {"--classpath", "-cp"}, paramLabel = "CP",
      description = "The controller and its libraries, as for java -cp. It replaces any that the file gives. "
          + "With neither, that of the Maven or Gradle project that the file is in.")
  String classpath = "";

  @Option(names = "--project", hidden = true, description = "The Maven plugin's description of a built module.")
  @Nullable
  Path described;

  private final Map<Path, Project> gradleProjects = new HashMap<>();

  List<Path> given() {
    // Stripped, since it is often pasted from a file that a build tool wrote.
    return Project.paths(classpath.strip());
  }

  /** Empty if the scenario's own is to be used. */
  List<Path> of(Scenario scenario) {
    boolean hasItsOwn = scenario.controllers().stream().anyMatch(controller -> !controller.classpath().isEmpty());
    return given().isEmpty() && !hasItsOwn ? ofProject(scenario, Path.of(scenario.origin().file())) : given();
  }

  /**
   * A replay takes the classes of the project that it is kept in if it was saved in another checkout, or if a build
   * tool says what they are now, since the saved class path has the libraries of that day.
   */
  List<Path> of(Replay replay, Path file) {
    if (!given().isEmpty()) {
      return given();
    }
    List<Path> saved = replay.classpath().isEmpty()
        ? replay.scenario().controllers().stream().flatMap(controller -> controller.classpath().stream()).toList()
        : replay.classpath();
    boolean gone = !saved.isEmpty() && saved.stream()
        .noneMatch(Wildcards::exists);
    boolean isKnownNow = (saved.isEmpty() || !replay.classpath().isEmpty())
        && (described != null || isBuiltByGradle(file, saved));
    List<Path> present = gone || isKnownNow ? ofProject(replay.scenario(), file) : List.of();
    return present.isEmpty() ? replay.classpath() : present;
  }

  private static boolean isBuiltByGradle(Path file, List<Path> saved) {
    return projectAround(file).filter(folder -> toolOf(folder) == BuildTool.GRADLE)
        .filter(folder -> saved.isEmpty() || saved.stream().anyMatch(entry -> entry.startsWith(folder))).isPresent();
  }

  private List<Path> ofProject(Scenario scenario, Path file) {
    NamedClasses named = NamedClasses.in(scenario);
    if (scenario.controllers().stream().allMatch(it -> it.program() instanceof Controller.Builtin) && named.isEmpty()) {
      return List.of();
    }
    try {
      Project project = asKnown(file).orElse(null);
      if (project == null || named.isEmpty() || (project.testClasspath().isEmpty() && !lacksOne(scenario))) {
        return List.of();
      }
      return project.testClasspath().isEmpty() || named.areAllOn(project.classpath())
          ? project.classpath()
          : project.withTestCode();
    } catch (IOException e) {
      throw new BadScenarioException(new Origin(file.toString(), 0), "cannot get its class path: " + Main.reason(e));
    }
  }

  /** Maven is slow to start, so its module is taken as it is. Gradle is asked once in a command. */
  private Optional<Project> asKnown(Path file) throws IOException {
    if (described != null) {
      return Optional.of(Project.read(described));
    }
    Path folder = projectAround(file).orElse(null);
    if (folder == null || toolOf(folder) == BuildTool.MAVEN) {
      return Optional.ofNullable(folder).map(MavenBuild::asItIs);
    }
    if (!gradleProjects.containsKey(folder)) {
      gradleProjects.put(folder, GradleBuild.build(folder, spec.commandLine().getErr()));
    }
    return Optional.ofNullable(gradleProjects.get(folder));
  }

  /** Builds the project that is right in {@code folder}, unless that has been done or a class path is given. */
  Project built(Path folder) throws IOException {
    if (described != null) {
      return Project.read(described);
    }
    if (!given().isEmpty()) {
      return new Project(folder, folder.resolve(toolOf(folder).output()), given(), List.of(), List.of());
    }
    BuildTool tool = BuildTool.of(folder).orElseThrow(() -> new BadScenarioException(new Origin(folder.toString(), 0),
        "there is no pom.xml here, and no build.gradle; run this in the operator's module, or give --classpath"));
    return tool == BuildTool.MAVEN
        ? MavenBuild.build(folder, spec.commandLine().getErr())
        : GradleBuild.build(folder, spec.commandLine().getErr());
  }

  static BuildTool toolOf(Path folder) {
    return BuildTool.of(folder).orElse(BuildTool.MAVEN);
  }

  private static Optional<Path> projectAround(Path path) {
    return Stream.iterate(path.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .filter(folder -> BuildTool.of(folder).isPresent()).findFirst();
  }

  static boolean lacksOne(Scenario scenario) {
    return scenario.controllers().stream().allMatch(controller -> controller.classpath().isEmpty())
        && !scenario.controllers().stream().map(Controller::program)
            .allMatch(program -> program instanceof Controller.Builtin || program instanceof Controller.Jar);
  }
}
