package dev.kubesim.cli;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Finds the jar of a built project that {@code java -jar} can run. */
final class ProjectJar {
  private static final List<String> CLIENTS =
      List.of("io/fabric8/kubernetes/client/KubernetesClient.class", "io/kubernetes/client/openapi/ApiClient.class");

  private ProjectJar() {}

  /** Of several, the newest, since a build leaves those of earlier versions behind. */
  static Optional<Path> in(Path target) throws IOException {
    Path quarkus = target.resolve("quarkus-app/quarkus-run.jar");
    List<Path> found = new ArrayList<>();
    if (Files.isRegularFile(quarkus)) {
      found.add(quarkus);
    }
    // Gradle keeps its jars one folder further down.
    for (Path folder : Stream.of(target, target.resolve("libs")).filter(Files::isDirectory).toList()) {
      try (DirectoryStream<Path> jars = Files.newDirectoryStream(folder, "*.jar")) {
        for (Path jar : jars) {
          if (isWhole(jar)) {
            found.add(jar);
          }
        }
      }
    }
    return found.stream().sorted().max(Comparator.comparingLong(jar -> jar.toFile().lastModified()));
  }

  /** Whether it has a main class, and either holds its libraries or names them. */
  private static boolean isWhole(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      Attributes main = jar.getManifest() == null ? new Attributes() : jar.getManifest().getMainAttributes();
      String libraries = Objects.requireNonNullElse(main.getValue(Attributes.Name.CLASS_PATH), "").strip();
      boolean namesThem = !libraries.isEmpty() && Stream.of(libraries.split("\\s+", -1))
          .filter(entry -> entry.endsWith(".jar")).allMatch(entry -> Files.exists(file.resolveSibling(entry)));
      return main.containsKey(Attributes.Name.MAIN_CLASS) && (namesThem || main.getValue("Start-Class") != null
          || CLIENTS.stream().anyMatch(name -> jar.getEntry(name) != null));
    } catch (ZipException notAJar) {
      return false;
    }
  }
}
