package dev.kubesim.agent.internal.load;

import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.boot.Hooks;
import dev.kubesim.agent.internal.boot.RandomHooks;
import dev.kubesim.agent.internal.process.Unsimulated;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Defines an application's classes, rewritten. Its parent is the platform loader, so the user's libraries win. */
public final class ApplicationLoader extends URLClassLoader implements Shapes.Owner {
  static final ClassLoader HOST = ApplicationLoader.class.getClassLoader();

  private static final int MOST_RESOURCES = 10_000;

  private final List<Path> classpath;
  private final Libraries libraries;
  private final Shapes shapes;
  private final ClassRewriter rewriter;
  private final GeneratedClasses generated = new GeneratedClasses(this);
  /** Frameworks ask for the same thousands of names at every start. */
  private final Map<String, List<URL>> resources = new ConcurrentHashMap<>();
  private final Map<String, Optional<URL>> firstResources = new ConcurrentHashMap<>();
  private final Map<String, Boolean> missingClasses = new ConcurrentHashMap<>();
  private final Map<String, Class<?>> foundClasses = new ConcurrentHashMap<>();
  private final JarEntries jarEntries = new JarEntries();
  private final Map<String, Manifest> manifests = new ConcurrentHashMap<>();

  public ApplicationLoader(List<Path> classpath, Libraries libraries) {
    // Unnamed, so that stack traces read as they do in production.
    super(classpath.stream().map(ApplicationLoader::url).toArray(URL[]::new), getPlatformClassLoader());
    this.classpath = classpath.stream().map(Path::toAbsolutePath).toList();
    this.libraries = libraries;
    this.shapes = new Shapes(this, libraries,
        name -> Optional.ofNullable(findResource(resourceName(name))).map(url -> read(url).bytes()));
    this.rewriter = new ClassRewriter(shapes, libraries, this);
  }

  public List<Path> classpath() {
    return classpath;
  }

  @Override
  public Shapes shapes() {
    return shapes;
  }

  Libraries libraries() {
    return libraries;
  }

  ClassRewriter rewriter() {
    return rewriter;
  }

  GeneratedClasses generated() {
    return generated;
  }

  // Loading happens in one run only, so nothing that it does may count as the simulated thread's.
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    Class<?> found = foundClasses.get(name);
    if (found != null) {
      return generated.visible(found);
    }
    if (missingClasses.containsKey(name) && findLoadedClass(name) == null) {
      throw new ClassNotFoundException(name);
    }
    try {
      found = Unsimulated.call(
          () -> libraries.inherited().test(name) ? HOST.loadClass(name) : super.loadClass(name, resolve));
    } catch (ClassNotFoundException e) {
      remembered(missingClasses, name, _ -> true);
      throw e;
    }
    foundClasses.put(name, found);
    return generated.visible(found);
  }

  @Override
  public @Nullable URL getResource(String name) {
    return remembered(firstResources, name, _ -> Optional.ofNullable(super.getResource(name))).orElse(null);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String name) {
    InputStream kept = jarEntries.open(name);
    return kept != null ? kept : Unsimulated.call(() -> {
      URL url = getResource(name);
      InputStream in = super.getResourceAsStream(name);
      try {
        return url != null && in != null && url.getProtocol().equals("jar") ? jarEntries.keep(name, in) : in;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
  }

  @Override
  public @Nullable URL findResource(String name) {
    return Unsimulated.call(() -> super.findResource(name));
  }

  @Override
  public Enumeration<URL> findResources(String name) {
    return Collections.enumeration(remembered(resources, name, _ -> {
      try {
        List<URL> found = new ArrayList<>();
        for (URL url : Collections.list(super.findResources(name))) {
          found.add(ServiceFiles.remembering(name, url));
        }
        return found;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }));
  }

  private static <T> T remembered(Map<String, T> answers, String name, Function<String, T> find) {
    T answer = answers.get(name);
    if (answer == null) {
      answer = Unsimulated.call(() -> find.apply(name));
      if (answers.size() >= MOST_RESOURCES) {
        answers.clear();
      }
      answers.put(name, answer);
    }
    return answer;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (libraries.lent().test(name)) {
      return define(name, lentBytes(name), null);
    }
    ClassBytes file = read(locate(name));
    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
    if (file.manifest() != null && !packageName.isEmpty() && getDefinedPackage(packageName) == null) {
      definePackage(packageName, file.manifest(), null);
    }
    CodeSource source = new CodeSource(file.origin(), (CodeSigner[]) null);
    byte[] bytes = shapes.isApplication(name) ? Jacoco.addTo(name, file.bytes(), source) : file.bytes();
    return define(name, rewriter.rewrite(name, bytes), source);
  }

  @Nullable
  Class<?> ifLoaded(String name) {
    return findLoadedClass(name);
  }

  /** As the class path has them now. */
  byte[] bytesOf(String name) throws ClassNotFoundException {
    return read(locate(name)).bytes();
  }

  private URL locate(String name) throws ClassNotFoundException {
    URL url = findResource(resourceName(name));
    if (url == null) {
      throw new ClassNotFoundException(name);
    }
    return url;
  }

  Class<?> define(String name, byte[] bytes, @Nullable CodeSource source) {
    Class<?> type = defineClass(name, bytes, 0, bytes.length, source);
    RandomHooks.identify(type);
    return type;
  }

  static byte[] lentBytes(String name) throws ClassNotFoundException {
    try (InputStream in = HOST.getResourceAsStream(resourceName(name))) {
      if (in == null) {
        throw new ClassNotFoundException(name);
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A process that closes its class loader must not close that of the others. */
  @Override
  public void close() throws IOException {
    if (!Hooks.inside()) {
      shapes.close();
      super.close();
    }
  }

  private ClassBytes read(URL url) {
    try {
      return Unsimulated.call(() -> {
        URLConnection connection = url.openConnection();
        try (InputStream in = connection.getInputStream()) {
          return connection instanceof JarURLConnection jar
              ? new ClassBytes(in.readAllBytes(), jar.getJarFileURL(), manifest(jar))
              : new ClassBytes(in.readAllBytes(), folderOf(url), null);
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
    return Arrays.stream(getURLs()).filter(root -> file.getPath().startsWith(root.getPath())).findFirst().orElse(null);
  }

  static String resourceName(String className) {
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
  private record ClassBytes(byte[] bytes, @Nullable URL origin, @Nullable Manifest manifest) {}
}
