package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.agent.guests.Chaos;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import dev.kubesim.agent.internal.Machine;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreloadingTest {
  private static final Path CLASSES = Path.of("target/test-classes");

  private static List<String> everyGuest() throws IOException {
    String guests = Chaos.class.getPackageName();
    try (Stream<Path> files = Files.list(CLASSES.resolve(guests.replace('.', '/')))) {
      return files.map(file -> guests + "." + file.getFileName().toString().replace(".class", "")).toList();
    }
  }

  /** What the program says, how its threads were run, and what it has reached. */
  private static List<Object> run(Application application) {
    try (Harness harness = new Harness(7, application, Machine.Order.PRIORITIES)) {
      harness.launch("one", Chaos.class);
      List<String> lines = List.copyOf(harness.runFor(Duration.ofHours(1)));
      assertThat(lines).isNotEmpty();
      return List.of(lines, harness.machine.schedule(), List.copyOf(harness.machine.coverage().edges()));
    }
  }

  @Test
  void aRunIsTheSameWhateverHasBeenLoadedBeforeIt() throws IOException {
    try (Application plain = Harness.load(); Application preloaded = Harness.load()) {
      // Repeated, so that every thread has a share, and they race for each class.
      preloaded.preload(Collections.nCopies(20, everyGuest()).stream().flatMap(List::stream).toList(), 4);

      assertThat(preloaded.loadedClasses()).containsAll(everyGuest());
      assertThat(run(preloaded)).isEqualTo(run(plain));
      assertThat(plain.loadedClasses()).startsWith(Chaos.class.getName()).hasSizeLessThan(everyGuest().size());
    }
  }

  @Test
  void aPackageInTwoJarsHasOneVersionWhicheverClassLoadsFirst(@TempDir Path folder) throws Exception {
    List<Path> jars = List.of(jar(folder, "One"), jar(folder, "Other"));
    for (String first : List.of("split.One", "split.Other")) {
      try (Application application = Application.load(jars, Libraries.NONE)) {
        assertThat(application.classLoader().loadClass(first).getPackage().getImplementationVersion()).isEqualTo("One");
      }
    }
  }

  @Test
  void aPackageHasTheVersionOfAJarThatOnlyAnotherNames(@TempDir Path folder) throws Exception {
    Manifest pointer = new Manifest();
    pointer.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    pointer.getMainAttributes().put(Attributes.Name.CLASS_PATH, jar(folder, "One").getFileName().toString());
    Path file = folder.resolve("pointer.jar");
    new JarOutputStream(Files.newOutputStream(file), pointer).close();

    try (Application application = Application.load(List.of(file), Libraries.NONE)) {
      assertThat(application.classLoader().loadClass("split.One").getPackage().getImplementationVersion())
          .isEqualTo("One");
    }
  }

  /** Its version is the name of its one class. */
  private static Path jar(Path folder, String name) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, name);
    Path file = folder.resolve(name + ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      out.putNextEntry(new JarEntry("split/" + name + ".class"));
      out.write(ClassFile.of().build(ClassDesc.of("split", name), _ -> {}));
    }
    return file;
  }

  @Test
  void aClassThatWasMissingOnlyWhileOthersWerePreloadedIsFoundLater(@TempDir Path folder) throws Exception {
    try (Application application = Application.load(List.of(folder), Libraries.NONE)) {
      application.preload(List.of("Late"), 1);
      Files.write(folder.resolve("Late.class"), ClassFile.of().build(ClassDesc.of("Late"), _ -> {}));

      assertThat(application.classLoader().loadClass("Late")).hasToString("class Late");
    }
  }

  @Test
  void namesThatNoLongerLoadAreLeftOutAndStillFailWhenAskedFor(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("Broken.class"), "no class");
    try (Application application = Application.load(List.of(folder, CLASSES), Libraries.NONE)) {
      application.preload(List.of("a.Gone", "", "../a b", "Broken", Chaos.class.getName()), 2);

      assertThat(application.loadedClasses()).contains(Chaos.class.getName()).doesNotContain("a.Gone");
      assertThatThrownBy(() -> application.classLoader().loadClass("Broken")).isInstanceOf(ClassFormatError.class);
    }
  }
}
