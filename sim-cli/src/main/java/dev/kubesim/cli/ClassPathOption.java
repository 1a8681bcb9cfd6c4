package dev.kubesim.cli;

import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.scenario.Controller;
import dev.kubesim.engine.scenario.Scenario;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Option;

/** Where the controllers' classes are. */
final class ClassPathOption {
  @Option(names = {"--classpath", "-cp"}, paramLabel = "CP",
      description = "The controller and its libraries, as for java -cp. It replaces any that the file gives. "
          + "With neither, target/classes and target/dependency/* of the Maven project that the file is in.")
  String classpath = "";

  List<Path> given() {
    // Stripped, since it is often pasted from a file that a build tool wrote.
    return Arrays.stream(classpath.strip().split(File.pathSeparator)).filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath().normalize()).toList();
  }

  /** Empty if the scenario's own is to be used. */
  List<Path> of(Scenario scenario) {
    return given().isEmpty() && lacksOne(scenario)
        ? MavenProject.around(Path.of(scenario.origin().file())).map(MavenProject::classpath).orElse(List.of())
        : given();
  }

  /** A replay that was saved in another checkout takes the classes of the Maven project that it is kept in. */
  List<Path> of(Replay replay, Path file) {
    if (!given().isEmpty()) {
      return given();
    }
    List<Path> saved = replay.classpath().isEmpty()
        ? replay.scenario().controllers().stream().flatMap(controller -> controller.classpath().stream()).toList()
        : replay.classpath();
    boolean gone = !saved.isEmpty() && saved.stream()
        .noneMatch(entry -> Files.exists(entry.endsWith("*") ? entry.resolveSibling("") : entry));
    return gone
        ? MavenProject.around(file).map(MavenProject::classpath).orElse(replay.classpath())
        : replay.classpath();
  }

  static boolean lacksOne(Scenario scenario) {
    return scenario.controllers().stream().allMatch(controller -> controller.classpath().isEmpty())
        && !scenario.controllers().stream().map(Controller::program)
            .allMatch(program -> program instanceof Controller.Builtin || program instanceof Controller.Jar);
  }
}
