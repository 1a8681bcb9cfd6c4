package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.coverage.SourceLines;
import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * The classes of an application that its authors wrote: those in a folder, those in a jar that are under the same root
 * package as the main class, and those in the jars of Quarkus's {@code app} folder. No known library is among them.
 */
public final class OwnCode {
  private static final String SUFFIX = ".class";
  /** Under these, many unrelated projects have their roots. */
  private static final Set<String> HOSTS =
      Set.of("org.apache", "org.eclipse", "com.github", "io.github", "com.google");

  private final Set<String> classes = new HashSet<>();
  private final SortedMap<String, BitSet> lines = new TreeMap<>();
  private final Predicate<String> isApplication;

  OwnCode(List<Path> classpath, String mainClass, Predicate<String> isApplication) throws IOException {
    this.isApplication = isApplication;
    for (Path entry : classpath) {
      if (Files.isDirectory(entry)) {
        readFolder(entry);
      } else if (Files.isRegularFile(entry)) {
        boolean ofQuarkus = mainClass.startsWith("io.quarkus.") && entry.resolveSibling("").endsWith("app");
        readJar(entry, ofQuarkus ? "" : rootOf(mainClass));
      }
    }
  }

  /** Takes a binary name. */
  public boolean has(String className) {
    return classes.contains(className);
  }

  /** Every line that {@link CodeCoverage#lines} could give for these classes. */
  public SortedMap<String, BitSet> lines() {
    SortedMap<String, BitSet> copy = new TreeMap<>();
    lines.forEach((file, numbers) -> copy.put(file, (BitSet) numbers.clone()));
    return copy;
  }

  private static String rootOf(String mainClass) {
    List<String> parts = List.of(mainClass.split("\\.", -1));
    int depth = parts.size() > 2 && HOSTS.contains(parts.get(0) + "." + parts.get(1)) ? 3 : 2;
    return parts.size() == 1 ? mainClass : String.join(".", parts.subList(0, Math.min(depth, parts.size() - 1))) + ".";
  }

  private void readFolder(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.toList()) {
        if (admits(folder.relativize(file).toString(), "")) {
          add(Files.readAllBytes(file));
        }
      }
    }
  }

  private void readJar(Path file, String root) throws IOException {
    try (ZipFile jar = new ZipFile(file.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (admits(entry.getName(), root)) {
          try (InputStream in = jar.getInputStream(entry)) {
            add(in.readAllBytes());
          }
        }
      }
    }
  }

  /** The first class of a name hides any later one. */
  private boolean admits(String path, String root) {
    if (!path.endsWith(SUFFIX) || path.startsWith("META-INF/")) {
      return false;
    }
    String name = path.substring(0, path.length() - SUFFIX.length()).replace('/', '.');
    return name.startsWith(root) && isApplication.test(name) && classes.add(name);
  }

  private void add(byte[] classFile) {
    ClassModel type = ClassFile.of().parse(classFile);
    BitSet own = SourceLines.of(type);
    if (!own.isEmpty()) {
      lines.computeIfAbsent(SourceLines.fileOf(type), _ -> new BitSet()).or(own);
    }
  }
}
