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
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** Defines an application's classes, rewritten. Its parent is the platform loader, so the user's libraries win. */
public final class ApplicationLoader extends URLClassLoader implements Shapes.Owner {
  static final ClassLoader HOST = ApplicationLoader.class.getClassLoader();

  private static final int MOST_RESOURCES = 10_000;

  static {
    registerAsParallelCapable();
  }

  private final List<Path> classpath;
  private final Libraries libraries;
  private final PackageManifests manifests;
  private final Shapes shapes;
  private final ClassRewriter rewriter;
  private final GeneratedClasses generated = new GeneratedClasses(this);
  /** Frameworks ask for the same thousands of names at every start. */
  private final Map<String, List<URL>> resources = new ConcurrentHashMap<>();
  private final Map<String, Optional<URL>> firstResources = new ConcurrentHashMap<>();
  private final Map<String, Boolean> missingClasses = new ConcurrentHashMap<>();
  private final Map<String, Class<?>> foundClasses = new ConcurrentHashMap<>();
  private final JarEntries jarEntries = new JarEntries();
  private final ClassFiles classFiles = new ClassFiles(this);
  private final Set<String> read = new LinkedHashSet<>();

  public ApplicationLoader(List<Path> classpath, Libraries libraries) {
    // Unnamed, so that stack traces read as they do in production.
    super(classpath.stream().map(ApplicationLoader::url).toArray(URL[]::new), getPlatformClassLoader());
    this.classpath = classpath.stream().map(Path::toAbsolutePath).toList();
    this.libraries = libraries;
    this.manifests = new PackageManifests(this.classpath);
    this.shapes = new Shapes(this, libraries, name -> classFiles.find(name).map(ClassFiles.Entry::bytes));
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
    ClassFiles.Entry file = classFiles.require(name);
    note(name, file.file());
    CodeSource source = new CodeSource(file.origin(), (CodeSigner[]) null);
    byte[] bytes = shapes.isApplication(name) ? Jacoco.addTo(name, file.bytes(), source) : file.bytes();
    return define(name, rewriter.rewrite(name, bytes), source);
  }

  private void note(String className, URL file) {
    String packageName = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    Manifest manifest = manifests.of(packageName, file).orElse(null);
    synchronized (read) {
      read.add(className);
      if (manifest != null && !packageName.isEmpty() && getDefinedPackage(packageName) == null) {
        definePackage(packageName, manifest, null);
      }
    }
  }

  /** The classes that have been loaded from the class path, in order. */
  public List<String> loadedClasses() {
    synchronized (read) {
      return List.copyOf(read);
    }
  }

  @Nullable
  Class<?> ifLoaded(String name) {
    return findLoadedClass(name);
  }

  /** As the class path has them now. */
  byte[] bytesOf(String name) throws ClassNotFoundException {
    return classFiles.require(name).bytes();
  }

  Class<?> define(String name, byte[] bytes, @Nullable CodeSource source) {
    Class<?> type = defineClass(name, bytes, 0, bytes.length, source);
    RandomHooks.identify(type);
    return type;
  }

  static byte[] lentBytes(String name) throws ClassNotFoundException {
    try (InputStream in = HOST.getResourceAsStream(ClassFiles.resourceName(name))) {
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

  void forgetMissingClasses() {
    missingClasses.clear();
  }

  private static URL url(Path entry) {
    try {
      return entry.toUri().toURL();
    } catch (MalformedURLException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
