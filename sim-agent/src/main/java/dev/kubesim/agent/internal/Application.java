package dev.kubesim.agent.internal;

import dev.kubesim.agent.internal.files.UnpackedJars;
import dev.kubesim.agent.internal.load.ApplicationLoader;
import dev.kubesim.agent.internal.load.BodySwap;
import dev.kubesim.agent.internal.load.Preloader;
import dev.kubesim.agent.internal.process.Unsimulated;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;

/**
 * A class path, loaded once and rewritten so that any number of processes can run it, each with its own static fields.
 * It sees the JDK and its own entries, and of the caller's classes only what {@link Libraries} lets through.
 */
public final class Application implements AutoCloseable {
  private final ApplicationLoader loader;
  private final Map<String, OwnCode> ownCode = new HashMap<>();

  private Application(ApplicationLoader loader) {
    this.loader = loader;
  }

  /** Opens {@code classpath}, which lists folders and jars. */
  public static Application load(List<Path> classpath, Libraries libraries) {
    Premain.requireInstalled();
    return new Application(new ApplicationLoader(classpath, libraries));
  }

  /**
   * Unpacks a jar in memory, for as long as this JVM lives.
   *
   * @return a folder that every thread and process can read, and whose path depends only on what the jar holds
   */
  public static Path unpack(ZipFile jar) throws IOException {
    Premain.requireInstalled();
    return UnpackedJars.unpack(jar);
  }

  /** Does what the {@code java} command's {@code --add-opens} does, for a name such as {@code java.base/java.lang}. */
  public void addOpens(String name) {
    Premain.grant(name, loader.getUnnamedModule(), true);
  }

  /** As {@link #addOpens}, for {@code --add-exports}. */
  public void addExports(String name) {
    Premain.grant(name, loader.getUnnamedModule(), false);
  }

  /** Its folders and jars. */
  public List<Path> classpath() {
    return loader.classpath();
  }

  /** As {@link Preloader#load}. It is not for a simulated thread to call. */
  public void preload(List<String> classNames, int threads) {
    Preloader.load(loader, classNames, threads);
  }

  /** The classes that have been loaded from the class path, in order. */
  public List<String> loadedClasses() {
    return loader.loadedClasses();
  }

  /** Reads the class files, once for each main class. */
  public synchronized OwnCode ownCode(String mainClass) {
    return ownCode.computeIfAbsent(mainClass, _ -> {
      try {
        return Unsimulated.call(() -> new OwnCode(classpath(), mainClass, loader.shapes()::isApplication));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    });
  }

  /** As {@link BodySwap#apply}. If that gives false, close this and load the class path again. */
  public synchronized boolean swapBodies(List<String> classNames) {
    ownCode.clear();
    return BodySwap.apply(loader, classNames, Premain.instrumentation());
  }

  public ClassLoader classLoader() {
    return loader;
  }

  /** Finds the method that the {@code java} launcher would start: static or not, with arguments or without. */
  public Method findMain(String className) throws ClassNotFoundException, NoSuchMethodException {
    Class<?> type = loader.loadClass(className);
    for (Class<?>[] parameters : new Class<?>[][]{{String[].class}, {}}) {
      for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
        for (Method method : owner.getDeclaredMethods()) {
          if (method.getName().equals("main") && !Modifier.isPrivate(method.getModifiers())
              && List.of(method.getParameterTypes()).equals(List.of(parameters))) {
            method.setAccessible(true);
            return method;
          }
        }
      }
    }
    throw new NoSuchMethodException(className + " has no main method");
  }

  /** Calls a class's main method. Meant as the body of a process. */
  public void runMain(String className, List<String> args) throws Throwable {
    Method main = findMain(className);
    try {
      Object receiver = null;
      if (!Modifier.isStatic(main.getModifiers())) {
        var constructor = loader.loadClass(className).getDeclaredConstructor();
        constructor.setAccessible(true);
        receiver = constructor.newInstance();
      }
      main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[]{args.toArray(String[]::new)});
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  @Override
  public void close() {
    try {
      loader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
