package dev.kubesim.agent.internal.load;

import dev.kubesim.agent.Libraries;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.RandomHooks;
import dev.kubesim.agent.internal.rewrite.ClassRewriter;
import dev.kubesim.agent.internal.statics.Shapes;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Defines an application's classes, rewritten. Its parent is the platform loader, so the user's libraries win. */
public final class ApplicationLoader extends URLClassLoader implements Shapes.Owner {
  private static final ClassLoader HOST = ApplicationLoader.class.getClassLoader();

  private final List<Path> classpath;
  private final Libraries libraries;
  private final Shapes shapes;
  private final ClassRewriter rewriter;

  public ApplicationLoader(List<Path> classpath, Libraries libraries) {
    // Unnamed, so that stack traces read as they do in production.
    super(classpath.stream().map(ApplicationLoader::url).toArray(URL[]::new), getPlatformClassLoader());
    this.classpath = classpath.stream().map(Path::toAbsolutePath).toList();
    this.libraries = libraries;
    this.shapes = new Shapes(this, libraries.shared().or(libraries.inherited()).or(libraries.lent()),
        name -> Optional.ofNullable(findResource(resourceName(name))).map(url -> read(url).bytes()));
    this.rewriter = new ClassRewriter(shapes, libraries.patches(), this);
  }

  public List<Path> classpath() {
    return classpath;
  }

  @Override
  public Shapes shapes() {
    return shapes;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    // Loading happens in one run only, so nothing that it does may count as the simulated thread's.
    Thread simulated = Hooks.inside() ? Hooks.running : null;
    if (simulated != null) {
      Hooks.running = null;
    }
    try {
      return libraries.inherited().test(name) ? HOST.loadClass(name) : super.loadClass(name, resolve);
    } finally {
      if (simulated != null) {
        Hooks.running = simulated;
      }
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    URL url = libraries.lent().test(name) ? HOST.getResource(resourceName(name)) : findResource(resourceName(name));
    if (url == null) {
      throw new ClassNotFoundException(name);
    }
    ClassBytes file = read(url);
    byte[] bytes = file.bytes();
    if (!libraries.lent().test(name)) {
      try {
        bytes = rewriter.rewrite(name, bytes);
      } catch (IllegalArgumentException e) {
        throw (ClassFormatError) new ClassFormatError("kubesim cannot rewrite " + name + ": " + e).initCause(e);
      }
    }
    Class<?> type = defineClass(name, bytes, 0, bytes.length, new CodeSource(file.origin(), (CodeSigner[]) null));
    RandomHooks.identify(type);
    return type;
  }

  @Override
  public void close() throws IOException {
    shapes.close();
    super.close();
  }

  private ClassBytes read(URL url) {
    try {
      URLConnection connection = url.openConnection();
      try (InputStream in = connection.getInputStream()) {
        URL origin = connection instanceof JarURLConnection jar
            ? jar.getJarFileURL()
            : Arrays.stream(getURLs()).filter(root -> url.getPath().startsWith(root.getPath())).findFirst()
                .orElse(null);
        return new ClassBytes(in.readAllBytes(), origin);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String resourceName(String className) {
    return className.replace('.', '/') + ".class";
  }

  private static URL url(Path entry) {
    try {
      return entry.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves this class.
  private record ClassBytes(byte[] bytes, @Nullable URL origin) {}
}
