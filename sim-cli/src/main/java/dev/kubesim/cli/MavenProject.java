package dev.kubesim.cli;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A folder with a {@code pom.xml}. */
record MavenProject(Path folder) {
  private static final Pattern JAR_MAKERS =
      Pattern.compile("spring-boot|quarkus|micronaut|maven-(shade|assembly)-plugin|<addClasspath>");
  /** Packaging must run no test, make no image and touch no cluster. */
  private static final List<String> ONLY_BUILD = List.of("-DskipTests", "-Djib.skip", "-Ddocker.skip",
      "-Ddockerfile.skip", "-Dspring-boot.build-image.skip", "-Djkube.skip.build", "-Djkube.skip.push",
      "-Djkube.skip.apply", "-Ddekorate.build=false", "-Ddekorate.push=false", "-Ddekorate.deploy=false",
      "-Dquarkus.container-image.build=false", "-Dquarkus.container-image.push=false",
      "-Dquarkus.kubernetes.deploy=false", "-Dquarkus.openshift.deploy=false", "-Dquarkus.native.enabled=false");

  /** The nearest one that holds {@code path}. */
  static Optional<MavenProject> around(Path path) {
    return Stream.iterate(path.toAbsolutePath().normalize(), Objects::nonNull, Path::getParent)
        .filter(folder -> Files.isRegularFile(folder.resolve("pom.xml"))).findFirst().map(MavenProject::new);
  }

  List<Path> classpath() {
    return List.of(folder.resolve("target/classes"), folder.resolve("target/dependency/*"));
  }

  /** Whether its POM has a plugin that makes an executable jar, or a framework that comes with one. */
  boolean makesJar() throws IOException {
    return JAR_MAKERS.matcher(Files.readString(folder.resolve("pom.xml"), StandardCharsets.ISO_8859_1)).find();
  }

  /**
   * Runs the build up to {@code phase}, and makes {@link #classpath}. Throws {@link BadScenarioException} with Maven's
   * first errors.
   */
  void build(String phase) throws InterruptedException {
    Path wrapper = folder.resolve("mvnw");
    Origin pom = new Origin(folder.resolve("pom.xml").toString(), 0);
    List<String> command = new ArrayList<>(List.of(Files.isExecutable(wrapper) ? wrapper.toString() : "mvn", "-B", "-q",
        phase, "dependency:copy-dependencies", "-DincludeScope=runtime"));
    command.addAll(ONLY_BUILD);
    try {
      removeCopiedJars();
      Process maven = new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
      maven.getOutputStream().close();
      List<String> lines = maven.inputReader(StandardCharsets.UTF_8).lines().toList();
      if (maven.waitFor() != 0) {
        throw new BadScenarioException(pom, "\"mvn " + phase + " dependency:copy-dependencies\" failed: "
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
