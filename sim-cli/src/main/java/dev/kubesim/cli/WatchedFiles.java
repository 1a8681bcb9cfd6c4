package dev.kubesim.cli;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.classpath.UsedClassPaths;
import dev.kubesim.engine.internal.text.PathText;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that some scenarios depend on. It looks at them when asked, which works on any file system. */
final class WatchedFiles {
  /** Quarkus's jar has its libraries this far below it. */
  private static final int AROUND_A_PROGRAM = 3;

  /** What a file is to a search. */
  enum Role {
    DOCUMENT, IN_FOLDER, JAR
  }

  /** A file or folder, of which the files with this role count. */
  record Root(Path path, Role role, int depth) {}

  record Watched(Root root, Path file) {
    boolean isClass() {
      return root.role() == Role.IN_FOLDER && file.toString().endsWith(".class");
    }
  }

  record Stamp(long size, FileTime modified) {}

  private final Set<Root> roots = new LinkedHashSet<>();
  private final Path results;

  /** What is written in {@code results} is no change. */
  WatchedFiles(List<Path> scenarios, Path results) {
    this.results = results.toAbsolutePath().normalize();
    scenarios.forEach(path -> add(path, Role.DOCUMENT, Integer.MAX_VALUE));
  }

  /** Says whether that adds anything. Those beside a manifest count too, since a whole folder of them may be named. */
  synchronized boolean addDocument(Path file) {
    boolean itself = add(file, Role.DOCUMENT, 0);
    boolean itsFolder = add(file.toAbsolutePath().resolveSibling(""), Role.DOCUMENT, 1);
    return itself || itsFolder;
  }

  /** Says whether that adds anything. {@code given}, if it is not empty, replaces the scenario's class paths. */
  synchronized boolean addInputsOf(Scenario scenario, List<Path> given) {
    int before = roots.size();
    ScenarioFiles.toDocument(scenario).object("origins").fields().values().stream()
        .flatMap(origin -> origin instanceof JsonObject it
            ? Stream.of(it.text("file"))
            : Stream.empty())
        .distinct().forEach(file -> addDocument(Path.of(file)));
    UsedClassPaths used = UsedClassPaths.of(scenario, given);
    used.programs().forEach(jar -> add(jar.toAbsolutePath().resolveSibling(""), Role.JAR, AROUND_A_PROGRAM));
    for (Path entry : used.classpaths().stream().flatMap(List::stream).toList()) {
      if (entry.endsWith(PathText.STAR)) {
        add(entry.resolveSibling(""), Role.JAR, 1);
      } else {
        boolean isJar = Files.isRegularFile(entry) || entry.toString().endsWith(".jar");
        add(entry, isJar ? Role.JAR : Role.IN_FOLDER, Integer.MAX_VALUE);
      }
    }
    return roots.size() > before;
  }

  private boolean add(Path path, Role role, int depth) {
    return roots.add(new Root(path.toAbsolutePath().normalize(), role, depth));
  }

  synchronized Map<Watched, Stamp> stamps() {
    Map<Watched, Stamp> stamps = new HashMap<>();
    try {
      for (Root root : roots) {
        Files.walkFileTree(root.path(), Set.of(FileVisitOption.FOLLOW_LINKS), root.depth(), new Visitor(root, stamps));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return stamps;
  }

  private final class Visitor extends SimpleFileVisitor<Path> {
    private final Root root;
    private final Map<Watched, Stamp> stamps;

    Visitor(Root root, Map<Watched, Stamp> stamps) {
      this.root = root;
      this.stamps = stamps;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
      String name = String.valueOf(folder.getFileName());
      boolean hasNoScenarios = root.role() == Role.DOCUMENT && (name.startsWith(".") || name.equals("target"));
      return !folder.equals(root.path()) && (hasNoScenarios || folder.equals(results))
          ? FileVisitResult.SKIP_SUBTREE
          : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
      if (attributes.isRegularFile() && (file.equals(root.path()) || counts(file))) {
        stamps.put(new Watched(root, file), new Stamp(attributes.size(), attributes.lastModifiedTime()));
      }
      return FileVisitResult.CONTINUE;
    }

    private boolean counts(Path file) {
      String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
      return switch (root.role()) {
        case DOCUMENT -> name.endsWith(".yaml") || name.endsWith(".yml")
            || (name.endsWith(".json") && !results.equals(file.getParent()));
        case JAR -> name.endsWith(".jar");
        case IN_FOLDER -> true;
      };
    }

    /** A build deletes files and folders while they are being looked at. */
    @Override
    public FileVisitResult visitFileFailed(Path file, IOException gone) {
      return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException gone) {
      return FileVisitResult.CONTINUE;
    }
  }
}
