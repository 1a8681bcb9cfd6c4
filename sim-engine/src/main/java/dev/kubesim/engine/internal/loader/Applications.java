package dev.kubesim.engine.internal.loader;

import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.Patch;
import dev.kubesim.engine.internal.classpath.Wildcards;
import dev.kubesim.engine.internal.library.KnownLibraries;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Fake;
import dev.kubesim.engine.scenario.Origin;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The class paths that this JVM has loaded. They are kept, so that the JIT's and Jackson's work is done once. */
public final class Applications {
  private record Key(List<Path> entries, List<Patch.Substitute> patches) {}

  private static final Map<Key, Application> LOADED = new HashMap<>();
  /** Other workers load at the same time, so none takes all the cores of a large machine. */
  private static final int LOADING_THREADS = Math.min(4, Runtime.getRuntime().availableProcessors());
  private static final Optional<ClassLists> CLASS_LISTS =
      ClassLists.inCache(System.getenv(), System.getProperty("user.home"));

  private Applications() {}

  public static synchronized Application of(List<Path> classpath, List<Fake> fakes, Origin origin) {
    List<Path> entries = expand(classpath, origin);
    return LOADED.computeIfAbsent(
        new Key(entries, fakes.stream().flatMap(fake -> JvmCode.patches(fake).stream()).toList()), Applications::load);
  }

  /** What {@code java -jar} would run, with {@code more} after its own class path. */
  public static Application of(ExecutableJar jar, List<Path> more, List<Fake> fakes, Origin origin) {
    Application application = of(Stream.concat(jar.classpath().stream(), more.stream()).toList(), fakes, origin);
    jar.opens().forEach(application::addOpens);
    jar.exports().forEach(application::addExports);
    return application;
  }

  /** Gives these classes their new method bodies, and forgets any class path that cannot take them. */
  public static synchronized void swapBodies(List<String> classNames) {
    forgetIf(application -> !application.swapBodies(classNames));
  }

  /** Notes the classes that have been needed so far, so that the next JVM can load them early. */
  public static synchronized void listClasses() {
    CLASS_LISTS.ifPresent(lists -> LOADED.values().forEach(it -> lists.update(it.classpath(), it.loadedClasses())));
  }

  /** Forgets every class path, so that each is loaded again when it is next needed. */
  public static synchronized void forgetAll() {
    forgetIf(_ -> true);
  }

  private static void forgetIf(Predicate<Application> isOutdated) {
    List<Application> outdated = LOADED.values().stream().filter(isOutdated).toList();
    LOADED.values().removeAll(outdated);
    outdated.forEach(Application::close);
  }

  /** Code on the kit has no threads to tame, so it is loaded as it is, and shares the engine's classes. */
  public static ClassLoader unmodified(List<Path> classpath, Origin origin) {
    List<URL> urls = new ArrayList<>();
    try {
      for (Path entry : expand(classpath, origin)) {
        urls.add(entry.toUri().toURL());
      }
    } catch (MalformedURLException e) {
      throw new BadScenarioException(origin, "cannot use the class path: " + e.getMessage());
    }
    return new URLClassLoader(urls.toArray(URL[]::new), Applications.class.getClassLoader());
  }

  private static List<Path> expand(List<Path> classpath, Origin origin) {
    try {
      return Wildcards.expand(classpath);
    } catch (IOException e) {
      throw new BadScenarioException(origin, "cannot read the class path: " + e);
    }
  }

  private static Application load(Key key) {
    Libraries known = KnownLibraries.ALL;
    Application application =
        Application.load(key.entries(), new Libraries(known.shared(), known.frameworks(), known.inherited(),
            known.lent(), Stream.<Patch>concat(known.patches().stream(), key.patches().stream()).toList()));
    CLASS_LISTS.ifPresent(lists -> application.preload(lists.read(application.classpath()), LOADING_THREADS));
    return application;
  }
}
