package dev.kubesim.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has Gradle build a project and say what its class path is, which no folder of its build shows. */
final class GradleBuild {
  private static final int LINES_OF_A_FAILURE = 8;

  private GradleBuild() {}

  static Project build(Path folder, PrintWriter err) throws IOException {
    err.println("Running Gradle, to build the project and get its class path");
    Path scratch = Files.createTempDirectory("kubesim");
    Path script = scratch.resolve("describe.gradle");
    Path description = scratch.resolve("project.properties");
    try (InputStream text = Objects.requireNonNull(GradleBuild.class.getResourceAsStream("describe.gradle"))) {
      Files.copy(text, script);
      new BuildCommand(folder, "gradle", "gradlew").run(rootOf(folder),
          List.of("-q", "--no-configuration-cache", "--init-script", script.toString(),
              "-Pkubesim.description=" + description, "kubesimDescribe"),
          lines -> "the Gradle build failed: " + lines.stream().map(String::strip)
              .filter(line -> !line.isEmpty() && !line.startsWith("FAILURE:") && !line.equals("* What went wrong:"))
              .takeWhile(line -> !line.equals("* Try:")).limit(LINES_OF_A_FAILURE).collect(Collectors.joining(" ")));
      return Project.read(description);
    } finally {
      for (Path file : List.of(script, description, scratch)) {
        Files.deleteIfExists(file);
      }
    }
  }

  /** Gradle takes the nearest folder with a settings file as the root of a build. */
  private static Path rootOf(Path folder) {
    return Stream.iterate(folder, Objects::nonNull, Path::getParent)
        .filter(it -> Files.exists(it.resolve("settings.gradle")) || Files.exists(it.resolve("settings.gradle.kts")))
        .findFirst().orElse(folder);
  }
}
