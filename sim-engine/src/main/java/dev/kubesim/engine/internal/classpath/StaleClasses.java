package dev.kubesim.engine.internal.classpath;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds sources that were changed after what was built from them. It compares the times of files as Maven does, so
 * whatever it names, a build clears. Gradle compares content, and its folders are left alone.
 */
final class StaleClasses {
  private static final String MAVEN_OUTPUT = "target";

  private StaleClasses() {}

  /** For a folder of classes, or a jar that lies right in a module's {@code target}. */
  static Optional<String> inEntry(Path given) throws IOException {
    Path entry = given.toAbsolutePath().normalize();
    Path parent = entry.getParent();
    if (parent == null) {
      return Optional.empty();
    }
    if (!Files.isDirectory(entry)) {
      return parent.endsWith(MAVEN_OUTPUT) && !entry.toString().endsWith("-tests.jar")
          ? inJar(entry, parent)
          : Optional.empty();
    }
    if (!parent.endsWith(MAVEN_OUTPUT)) {
      return warning(entry, changed(List.of(parent.resolve("src/main/java"), parent.resolve("src")), entry, null),
          "compile again");
    }
    boolean tests = entry.endsWith("test-classes");
    return warning(entry, changed(roots(parent, tests ? "test" : "main"), entry, null),
        tests ? "run mvn test-compile" : "run mvn compile");
  }

  /** For a jar that is run, which a framework may have put in a folder of its own. */
  static Optional<String> inProgram(Path jar) throws IOException {
    Path folder = jar.toAbsolutePath().normalize().getParent();
    while (folder != null && !folder.endsWith(MAVEN_OUTPUT)) {
      folder = folder.getParent();
    }
    // A jar that Maven copied there has the time of its own build.
    boolean built = folder != null && Files.exists(jar) && !jar.startsWith(folder.resolve("dependency"));
    return built && folder != null ? inJar(jar, folder) : Optional.empty();
  }

  private static Optional<String> inJar(Path jar, Path target) throws IOException {
    return warning(jar, changed(roots(target, "main"), target.resolve("classes"), jar), "run mvn package");
  }

  private static List<Path> roots(Path target, String set) {
    return Stream.of("java", "kotlin", "resources").map(kind -> target.resolveSibling("src").resolve(set).resolve(kind))
        .toList();
  }

  /** A source from which nothing was built may be one that the build leaves out, and does not count. */
  private static List<Path> changed(List<Path> roots, Path classes, @Nullable Path jar) throws IOException {
    List<Path> changed = new ArrayList<>();
    Instant now = Instant.now();
    for (Path root : roots.stream().filter(Files::isDirectory).toList()) {
      try (Stream<Path> tree = Files.walk(root)) {
        for (Path source : tree.filter(Files::isRegularFile).sorted().toList()) {
          String name = root.relativize(source).toString();
          Path built = Stream.of(name.replaceFirst("\\.(java|kt)$", ".class"), name.replaceFirst("\\.kt$", "Kt.class"))
              .map(classes::resolve).filter(Files::exists).findFirst().orElse(null);
          if (built == null || name.endsWith("package-info.java")) {
            continue;
          }
          Instant edited = time(source);
          boolean stale = edited.isAfter(time(built))
              ? Files.mismatch(source, built) >= 0
              : jar != null && edited.isAfter(time(jar));
          if (stale && !edited.isAfter(now)) {
            changed.add(source);
          }
        }
      }
    }
    return changed;
  }

  private static Instant time(Path file) throws IOException {
    return Files.getLastModifiedTime(file).toInstant();
  }

  private static Optional<String> warning(Path built, List<Path> changed, String remedy) {
    if (changed.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of("this verdict is about stale classes: " + changed.getFirst().getFileName()
        + (changed.size() == 1 ? " is" : " and " + (changed.size() - 1) + " more of the sources are")
        + " newer than " + built + "; " + remedy);
  }
}
