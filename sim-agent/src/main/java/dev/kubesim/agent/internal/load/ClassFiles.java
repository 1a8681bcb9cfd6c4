package dev.kubesim.agent.internal.load;

import dev.kubesim.agent.internal.process.Unsimulated;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Reads the class files of a class path, as it has them now. */
final class ClassFiles {
  private final URLClassLoader classpath;
  private final Map<String, Manifest> manifests = new ConcurrentHashMap<>();

  /** Only a class in a jar has a manifest. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Entry(byte[] bytes, @Nullable URL origin, @Nullable Manifest manifest) {}

  ClassFiles(URLClassLoader classpath) {
    this.classpath = classpath;
  }

  static String resourceName(String className) {
    return className.replace('.', '/') + ".class";
  }

  Optional<Entry> find(String className) {
    return Optional.ofNullable(classpath.findResource(resourceName(className))).map(this::read);
  }

  Entry require(String className) throws ClassNotFoundException {
    return find(className).orElseThrow(() -> new ClassNotFoundException(className));
  }

  private Entry read(URL url) {
    try {
      return Unsimulated.call(() -> {
        URLConnection connection = url.openConnection();
        try (InputStream in = connection.getInputStream()) {
          return connection instanceof JarURLConnection jar
              ? new Entry(in.readAllBytes(), jar.getJarFileURL(), manifest(jar))
              : new Entry(in.readAllBytes(), folderOf(url), null);
        }
      });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Manifest manifest(JarURLConnection jar) throws IOException {
    String key = jar.getJarFileURL().getPath();
    if (!manifests.containsKey(key)) {
      manifests.put(key, Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new));
    }
    return manifests.get(key);
  }

  private @Nullable URL folderOf(URL file) {
    return Arrays.stream(classpath.getURLs()).filter(root -> file.getPath().startsWith(root.getPath())).findFirst()
        .orElse(null);
  }
}
