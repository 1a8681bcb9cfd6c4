package dev.kubesim.engine.internal.classpath;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Finds two versions of one library on a class path, as {@code target/dependency} has after an upgrade. */
final class DoubledJars {
  private static final Pattern VERSIONED = Pattern.compile("(.+?)-(\\d.*)\\.jar");

  private DoubledJars() {}

  static List<String> among(List<Path> entries) throws IOException {
    Map<String, List<Path>> byArtifact = new HashMap<>();
    List<String> warnings = new ArrayList<>();
    for (Path jar : entries) {
      Matcher name = VERSIONED.matcher(name(jar));
      if (!name.matches() || !Files.isRegularFile(jar)) {
        continue;
      }
      List<Path> earlier = byArtifact.computeIfAbsent(name.group(1), _ -> new ArrayList<>());
      for (Path first : earlier) {
        if (!name(first).equals(name(jar)) && shareAClass(first, jar)) {
          warnings.add("the class path has two versions of " + name.group(1) + ": " + name(first) + " runs, and hides "
              + jar + "; remove one, or with Maven run mvn clean compile dependency:copy-dependencies");
          break;
        }
      }
      earlier.add(jar);
    }
    return warnings;
  }

  private static String name(Path jar) {
    return String.valueOf(jar.getFileName());
  }

  /** Unrelated libraries may have one name, and so may the jars of one release for several platforms. */
  private static boolean shareAClass(Path one, Path other) throws IOException {
    try (ZipFile first = new ZipFile(one.toFile()); ZipFile second = new ZipFile(other.toFile())) {
      return first.stream().map(ZipEntry::getName).anyMatch(
          name -> name.endsWith(".class") && !name.endsWith("module-info.class") && second.getEntry(name) != null);
    } catch (ZipException notAJar) {
      return false;
    }
  }
}
