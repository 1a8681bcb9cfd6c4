package dev.kubesim.cli;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Runs a project's build tool, through its wrapper if it has one. */
record BuildCommand(Path folder, String program, String wrapper) {
  /** Packaging must run no test, make no image and touch no cluster. */
  private static final List<String> ONLY_BUILD = List.of("-DskipTests", "-Djib.skip", "-Ddocker.skip",
      "-Ddockerfile.skip", "-Dspring-boot.build-image.skip", "-Djkube.skip.build", "-Djkube.skip.push",
      "-Djkube.skip.apply", "-Ddekorate.build=false", "-Ddekorate.push=false", "-Ddekorate.deploy=false",
      "-Dquarkus.container-image.build=false", "-Dquarkus.container-image.push=false",
      "-Dquarkus.kubernetes.deploy=false", "-Dquarkus.openshift.deploy=false", "-Dquarkus.native.enabled=false");
  /** Some builds of Maven reset the terminal's colours even in batch mode. */
  private static final Pattern COLOURS = Pattern.compile("\\e\\[[\\d;]*m");

  /**
   * Throws {@link BadScenarioException} if the build fails.
   *
   * @param root the folder that the wrapper would be in
   * @param explain words the failure from the lines that the tool printed
   */
  void run(Path root, List<String> arguments, Function<List<String>, String> explain) {
    Origin origin = new Origin(folder.toString(), 0);
    Path script = root.resolve(wrapper);
    List<String> command = new ArrayList<>(List.of(Files.isExecutable(script) ? script.toString() : program));
    command.addAll(arguments);
    command.addAll(ONLY_BUILD);
    try {
      Process build = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
      build.getOutputStream().close();
      List<String> lines =
          build.inputReader(StandardCharsets.UTF_8).lines().map(line -> COLOURS.matcher(line).replaceAll("")).toList();
      if (build.onExit().join().exitValue() != 0) {
        throw new BadScenarioException(origin, explain.apply(lines));
      }
    } catch (IOException e) {
      throw new BadScenarioException(origin,
          "cannot run " + program + " (" + e.getMessage() + "); install it, or give --classpath");
    }
  }
}
