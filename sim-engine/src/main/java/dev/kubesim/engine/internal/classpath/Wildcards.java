package dev.kubesim.engine.internal.classpath;

import dev.kubesim.engine.internal.text.PathText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A class path entry whose last name is a star stands for the jars in its folder, as it does for {@code java}. */
public final class Wildcards {
  private Wildcards() {}

  /** Jars go by name. Entries that do not exist are kept, so that a missing class can name them. */
  public static List<Path> expand(List<Path> classpath) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (Path entry : classpath) {
      if (entry.endsWith(PathText.STAR) && Files.isDirectory(entry.resolveSibling(""))) {
        try (Stream<Path> files = Files.list(entry.resolveSibling(""))) {
          files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar")).sorted()
              .forEachOrdered(entries::add);
        }
      } else {
        entries.add(entry);
      }
    }
    return entries;
  }

  /** Whether the entry is there; or its folder, if it ends in a star. */
  public static boolean exists(Path entry) {
    return Files.exists(entry.endsWith(PathText.STAR) ? entry.resolveSibling("") : entry);
  }
}
