package dev.kubesim.engine.internal.loader;

import dev.kubesim.engine.internal.files.WholeFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Keeps, between commands, the names of the classes that each class path's runs have needed. They only say what to load
 * early, so a list that is lost, outdated or damaged costs time and changes no result.
 */
final class ClassLists {
  static final int MOST_LISTS = 64;

  private final Path folder;
  private final Map<List<Path>, List<String>> lastLoaded = new HashMap<>();

  ClassLists(Path folder) {
    this.folder = folder;
  }

  /** Empty for a user who has no home, as in some containers, or one that this JVM cannot spell. */
  static Optional<ClassLists> inCache(Map<String, String> environment, String home) {
    String given = environment.getOrDefault("XDG_CACHE_HOME", "");
    try {
      Path cache = given.startsWith("/") ? Path.of(given) : Path.of(home, ".cache");
      return cache.isAbsolute() ? Optional.of(new ClassLists(cache.resolve("kubesim/classes"))) : Optional.empty();
    } catch (InvalidPathException notInThisLocale) {
      return Optional.empty();
    }
  }

  /** In the order in which they were first needed. */
  List<String> read(List<Path> classpath) {
    try {
      return Files.readAllLines(fileOf(classpath));
    } catch (IOException none) {
      return List.of();
    }
  }

  /** The listed classes keep their order, and those that were not loaded are dropped. */
  void update(List<Path> classpath, List<String> loaded) {
    if (loaded.equals(lastLoaded.put(classpath, loaded))) {
      return;
    }
    List<String> listed = read(classpath);
    Set<String> names = new LinkedHashSet<>(listed);
    names.retainAll(new HashSet<>(loaded));
    names.addAll(loaded);
    if (List.copyOf(names).equals(listed)) {
      return;
    }
    try {
      WholeFile.write(fileOf(classpath), out -> out.write(String.join("\n", names).getBytes(StandardCharsets.UTF_8)));
      deleteOldest();
    } catch (IOException unwritable) {
      // The next command loads its classes as it needs them.
    }
  }

  private void deleteOldest() throws IOException {
    // Other workers write and delete here too, so each time is read once.
    Map<Path, Long> times = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      files.forEach(file -> times.put(file, file.toFile().lastModified()));
    }
    for (Path old : times.entrySet().stream().sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
        .skip(MOST_LISTS).map(Map.Entry::getKey).toList()) {
      Files.deleteIfExists(old);
    }
  }

  private Path fileOf(List<Path> classpath) {
    return folder.resolve(UUID.nameUUIDFromBytes(classpath.toString().getBytes(StandardCharsets.UTF_8)) + ".txt");
  }
}
