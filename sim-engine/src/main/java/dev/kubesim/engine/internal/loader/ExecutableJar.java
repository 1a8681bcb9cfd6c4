package dev.kubesim.engine.internal.loader;

import dev.kubesim.agent.internal.Application;
import dev.kubesim.engine.internal.text.PathText;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Controller;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import org.jspecify.annotations.Nullable;

/**
 * What {@code java -jar} would run. All that the launchers of Spring Boot and Quarkus do is to make a class loader and
 * call a main method in it. That loader's classes would be loaded and compiled again at every start, so its class path
 * is read here in their place.
 */
public record ExecutableJar(List<Path> classpath, String mainClass, List<String> opens, List<String> exports) {
  private static final String SPRING_LAUNCHERS = "org.springframework.boot.loader.";
  private static final String QUARKUS_LAUNCHER = "io.quarkus.bootstrap.runner.QuarkusEntryPoint";
  private static final int QUARKUS_MAGIC = 0xf0315432;

  /** As the classes of a jar are read once in a JVM, so is the jar. */
  private static final Map<Key, ExecutableJar> READ = new HashMap<>();

  private record Key(Path file, boolean configuresLauncher) {}

  public static synchronized ExecutableJar read(Path file, Controller controller) {
    if (!Files.isRegularFile(file)) {
      throw new BadScenarioException(controller.origin(), "there is no jar " + file + "; with Maven, run: mvn package");
    }
    boolean configuresLauncher = controller.properties().keySet().stream().anyMatch(key -> key.startsWith("loader."))
        || controller.env().keySet().stream().anyMatch(key -> key.startsWith("LOADER_"));
    return READ.computeIfAbsent(new Key(file, configuresLauncher), _ -> {
      try (JarFile jar = new JarFile(file.toFile(), false)) {
        Attributes manifest = Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new).getMainAttributes();
        String main = manifest.getValue(Attributes.Name.MAIN_CLASS);
        if (main == null) {
          throw new BadScenarioException(controller.origin(), "the manifest of " + file + " has no Main-Class, so java"
              + " -jar could not run it; name the jar that you ship, or give \"main\" and \"classpath\"");
        }
        ExecutableJar plain = plain(file, main.strip(), manifest);
        if (main.startsWith(SPRING_LAUNCHERS) && !configuresLauncher) {
          return plain.behindSpringLauncher(jar, manifest);
        }
        return plain.mainClass().equals(QUARKUS_LAUNCHER) ? plain.behindQuarkusLauncher(file) : plain;
      } catch (IOException | IllegalArgumentException e) {
        throw new BadScenarioException(controller.origin(), "cannot read the jar " + file + ": " + e);
      }
    });
  }

  private static ExecutableJar plain(Path file, String main, Attributes manifest) throws IOException {
    List<Path> classpath = new ArrayList<>(List.of(file));
    for (String entry : words(manifest.getValue(Attributes.Name.CLASS_PATH))) {
      URI place = file.toRealPath().toUri().resolve(entry);
      if (place.getScheme().equals("file")) {
        classpath.add(Path.of(place));
      }
    }
    return new ExecutableJar(classpath, main.replace('/', '.'), words(manifest.getValue("Add-Opens")),
        words(manifest.getValue("Add-Exports")));
  }

  private static List<String> words(@Nullable String value) {
    return value == null || value.isBlank() ? List.of() : List.of(value.strip().split("\\s+"));
  }

  /** The result is what Spring Boot calls an exploded jar. */
  private ExecutableJar behindSpringLauncher(JarFile jar, Attributes manifest) throws IOException {
    String start = manifest.getValue("Start-Class");
    String classes = manifest.getValue("Spring-Boot-Classes");
    String libraries = manifest.getValue("Spring-Boot-Lib");
    if (start == null || classes == null || libraries == null) {
      return this;
    }
    Path root = Application.unpack(jar);
    List<Path> entries = new ArrayList<>(classpath);
    entries.add(root.resolve(classes));
    // A war keeps the libraries of its embedded server beside the others.
    String provided = libraries.replaceFirst("/$", "-provided/");
    jar.stream().map(ZipEntry::getName)
        .filter(name -> (name.startsWith(libraries) || name.startsWith(provided)) && name.endsWith(".jar"))
        .forEach(name -> entries.add(root.resolve(name)));
    return new ExecutableJar(entries, start.strip(), opens, exports);
  }

  /** Classes that Quarkus's build has changed come before the libraries that they were taken from. */
  private ExecutableJar behindQuarkusLauncher(Path file) throws IOException {
    Path root = file.toRealPath().resolveSibling("");
    String main;
    try (DataInputStream index =
        new DataInputStream(Files.newInputStream(root.resolve("quarkus/quarkus-application.dat")))) {
      if (index.readInt() != QUARKUS_MAGIC) {
        return this;
      }
      index.readInt(); // The version of the format, which has so far changed only what follows the main class.
      main = index.readUTF();
    }
    List<Path> entries = new ArrayList<>(classpath);
    Stream.of("quarkus/transformed-bytecode.jar", "quarkus/generated-bytecode.jar").map(root::resolve)
        .filter(Files::exists).forEach(entries::add);
    entries.addAll(List.of(root.resolve("app/" + PathText.STAR), root.resolve("lib/main/" + PathText.STAR)));
    return new ExecutableJar(entries, main, opens, exports);
  }
}
