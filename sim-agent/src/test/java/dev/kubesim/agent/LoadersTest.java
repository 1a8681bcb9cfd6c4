package dev.kubesim.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.agent.guests.Loaders;
import dev.kubesim.agent.guests.Providers;
import dev.kubesim.agent.internal.Application;
import dev.kubesim.agent.internal.Libraries;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Security;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoadersTest {
  @Test
  void staticsBelongToTheProcessHoweverTheyAreReached() {
    assertThat(twice("handles")).containsOnly("[40, 42, 11, set, 5, set]").hasSize(2);
  }

  @Test
  void classesOfAnyLoaderHaveVirtualTimeAndStaticsOfTheirOwn() {
    assertThat(twice("own-loader")).containsOnly("[12 at 5, 12 at 5, 12 at 5]").hasSize(2);
  }

  @Test
  void eachProcessMayDefineAClassThatAnotherHasDefinedWithTheSameCodeOrNot() {
    assertThat(Stream.of("1", "1", "7", "1").flatMap(step -> Harness.run(Loaders.class, "generates", step).stream()))
        .containsExactly("2 true", "2 true", "14 true", "2 true");
  }

  @Test
  void theSettingsOfTheJdkBelongToTheProcess() {
    assertThat(twice("settings")).hasSize(2)
        .containsOnly("[true, true, null, INFO, true, OwnManager, true] true mine version 1 null");
    assertThat(Security.getProvider("mine")).isNull();
    assertThat(Logger.getLogger("").getLevel()).isEqualTo(Level.INFO);
  }

  @Test
  void theCollectorClearsNoReferenceOfALiveProcess() {
    assertThat(Harness.run(Loaders.class, "references")).containsExactly("true true");
  }

  @Test
  void theConstantsOfAnEnumAreMadeInEachProcess() {
    assertThat(twice("enums")).containsExactlyInAnyOrder("a true", "b true");
  }

  @Test
  void aProcessMayReplaceItsStandardOutput() {
    assertThat(twice("streams")).containsExactlyInAnyOrder("caught a", "caught b");
  }

  @Test
  void eachProcessFindsTheServicesOfAJar(@TempDir Path folder) throws IOException {
    Path jar = folder.resolve("a service.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/java.util.function.LongSupplier"));
      out.write(Providers.class.getName().getBytes(StandardCharsets.UTF_8));
    }
    Application application = Application.load(List.of(Path.of("target/test-classes"), jar), Libraries.NONE);

    try (Harness harness = new Harness(1, application)) {
      harness.launch("a", Providers.class, "abc");
      harness.launch("b", Providers.class, "abc");

      assertThat(harness.runFor(Duration.ofMinutes(1))).hasSize(2)
          .containsOnly("64 1 META-INF/services/java.util.function.LongSupplier");
    }
  }

  private static List<String> twice(String program) {
    try (Harness harness = new Harness(1)) {
      harness.launch("a", Loaders.class, program);
      harness.launch("b", Loaders.class, program);
      return harness.runFor(Duration.ofMinutes(1));
    }
  }
}
