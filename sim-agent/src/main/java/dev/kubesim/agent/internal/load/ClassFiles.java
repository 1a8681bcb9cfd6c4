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
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the class files of a class path, as it has them now. */
final class ClassFiles {
  private final URLClassLoader classpath;

  /** {@code origin} is the jar or the folder that holds {@code file}. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Entry(byte[] bytes, URL file, @Nullable URL origin) {}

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
          return new Entry(in.readAllBytes(), url,
              connection instanceof JarURLConnection jar ? jar.getJarFileURL() : folderOf(url));
        }
      });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable URL folderOf(URL file) {
    return Arrays.stream(classpath.getURLs()).filter(root -> file.getPath().startsWith(root.getPath())).findFirst()
        .orElse(null);
  }
}
