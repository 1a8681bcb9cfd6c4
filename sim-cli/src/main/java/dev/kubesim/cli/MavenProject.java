package dev.kubesim.cli;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder with a {@code pom.xml}. */
record MavenProject(Path folder) {
  /** The nearest one that holds {@code path}. */
  static Optional<MavenProject> around(Path path) {
    return Stream.iterate(path.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .filter(folder -> Files.isRegularFile(folder.resolve("pom.xml"))).findFirst().map(MavenProject::new);
  }

  List<Path> classpath() {
    return List.of(folder.resolve("target/classes"), folder.resolve("target/dependency/*"));
  }

  /** Makes {@link #classpath}, or throws {@link BadScenarioException} with the end of Maven's output. */
  void build() throws InterruptedException {
    Path wrapper = folder.resolve("mvnw");
    Origin pom = new Origin(folder.resolve("pom.xml").toString(), 0);
    try {
      removeCopiedJars();
      Process maven =
          new ProcessBuilder(Files.isExecutable(wrapper) ? wrapper.toString() : "mvn", "-B", "-q", "compile",
              "dependency:copy-dependencies", "-DincludeScope=runtime").directory(folder.toFile()).redirectErrorStream(true).start();
      maven.getOutputStream().close();
      List<String> lines = maven.inputReader(StandardCharsets.UTF_8).lines().toList();
      if (maven.waitFor() != 0) {
        throw new BadScenarioException(pom, "\"mvn compile dependency:copy-dependencies\" failed: "
            + lines.stream().filter(line -> line.contains("[ERROR]")).limit(2).collect(Collectors.joining(" ")));
      }
    } catch (IOException e) {
      throw new BadScenarioException(pom, "cannot run Maven (" + e.getMessage() + "); install it, or give --classpath");
    }
  }

  /** Maven only ever adds to that folder, so after an upgrade it would hold both versions of a library. */
  private void removeCopiedJars() throws IOException {
    Path copies = folder.resolve("target/dependency");
    if (Files.isDirectory(copies, LinkOption.NOFOLLOW_LINKS)) {
      try (DirectoryStream<Path> jars = Files.newDirectoryStream(copies, "*.jar")) {
        for (Path jar : jars) {
          Files.delete(jar);
        }
      }
    }
  }
}
