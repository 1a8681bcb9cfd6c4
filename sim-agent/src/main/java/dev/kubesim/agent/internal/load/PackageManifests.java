package dev.kubesim.agent.internal.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/**
 * Says which manifest gives a package its version. The JVM takes that of the first class to load. For a package in
 * several jars that would depend on what has run before, so here it is that of the first jar which has the package.
 */
final class PackageManifests {
  private final Map<String, Optional<Manifest>> byFolder = new ConcurrentHashMap<>();

  PackageManifests(List<Path> classpath) {
    for (Path entry : classpath) {
      if (Files.isRegularFile(entry)) {
        add(entry);
      }
    }
  }

  private void add(Path file) {
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      Optional<Manifest> manifest = Optional.ofNullable(jar.getManifest());
      jar.stream().forEach(entry -> {
        String name = entry.getName();
        if (name.endsWith(".class")) {
          byFolder.putIfAbsent(name.substring(0, Math.max(0, name.lastIndexOf('/'))), manifest);
        }
      });
    } catch (IOException noJar) {
      // A class loader passes over it too.
    }
  }

  /** {@code classFile} is of that package. It may be in a jar that only another's {@code Class-Path} names. */
  Optional<Manifest> of(String packageName, URL classFile) {
    return byFolder.computeIfAbsent(packageName.replace('.', '/'), _ -> {
      try {
        return classFile.openConnection() instanceof JarURLConnection jar
            ? Optional.ofNullable(jar.getManifest())
            : Optional.empty();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
  }
}
