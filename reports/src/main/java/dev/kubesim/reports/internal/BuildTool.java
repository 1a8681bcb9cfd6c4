package dev.kubesim.reports.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What builds a project, which decides where kubesim's own files go. */
public enum BuildTool {
  MAVEN("target", "pom.xml"), GRADLE("build", "build.gradle");

  private final String output;
  private final String buildFile;

  BuildTool(String output, String buildFile) {
    this.output = output;
    this.buildFile = buildFile;
  }

  /** The tool whose build file is right in {@code folder}. */
  public static Optional<BuildTool> of(Path folder) {
    for (BuildTool tool : values()) {
      if (Files.isRegularFile(folder.resolve(tool.buildFile))
          || (tool == GRADLE && Files.isRegularFile(folder.resolve(tool.buildFile + ".kts")))) {
        return Optional.of(tool);
      }
    }
    return Optional.empty();
  }

  /** Where replay files and reports go by default, relative to the working folder. */
  public static Path resultsFolder() {
    return of(Path.of("")).orElse(MAVEN).results();
  }

  /** The name of the folder that it builds into. */
  public String output() {
    return output;
  }

  /** Where replay files and reports go, relative to a project's folder. */
  public Path results() {
    return Path.of(output, "kubesim");
  }
}
