package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.fixtures.Shipped;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JarsTest {
  private static final String DONE = "eventually: [{matches: {kind: ConfigMap, data: {value: '%s'}}}]";

  @TempDir
  Path folder;

  @Test
  void aJarRunsAsItsManifestSays() throws IOException {
    Path jar = jar(Map.of("Main-Class", Shipped.class.getName(), "Add-Opens", "java.base/java.lang no.such/thing",
        "Class-Path", classpath().map(entry -> entry.toUri().toString()).collect(Collectors.joining(" "))));

    assertThat(report("jar: " + jar + ", args: [opens], env: {LEVEL: high}", DONE.formatted("true high"), 3))
        .startsWith("HELD");
  }

  @Test
  void aJarThatJavaCouldNotRunIsRefused() throws IOException {
    Path library = jar(Map.of());
    Path text = Files.writeString(folder.resolve("text.jar"), "no zip");

    assertThatThrownBy(() -> report("jar: " + library, "", 1)).isInstanceOf(BadScenarioException.class)
        .hasMessageContaining("has no Main-Class");
    assertThatThrownBy(() -> report("jar: " + text, "", 1)).hasMessageContaining("cannot read the jar");
    assertThatThrownBy(() -> report("jar: absent.jar", "", 1)).hasMessageContaining("there is no jar");
  }

  @Test
  void aTaskThatDiesUnseenIsWarnedOf() {
    assertThat(Trial.main("Shipped", "loses-a-task").and(Trial.DONE).report(2)).containsPattern(
        "warning: a periodic task of shipped died of ArrayIndexOutOfBoundsException at Shipped.java:\\d+");
  }

  @Test
  void aMissingProgramIsWarnedOf() {
    assertThat(Trial.main("Shipped", "looks-for-helm").and(DONE.formatted("without")).report(2)).startsWith("HELD")
        .contains("warning: shipped tried to start the program \"helm\"");
  }

  @Test
  void anOperatorBehindALauncherOfItsOwnKeepsTheChecksThatSeeItsCaches() throws IOException {
    String arguments = Stream.concat(Stream.of("dev.kubesim.samples.greeting.GreetingOperator"), classpath()).toList()
        .toString();

    String report = report("main: " + Shipped.Launcher.class.getName() + ", args: " + arguments + ", classpath: ["
        + Path.of("target/test-classes").toAbsolutePath() + "]",
        "setup: [%1$s/greeting-crd.yaml, %1$s/hello.yaml]\n  faults: []"
            .formatted(Path.of("manifests").toAbsolutePath()),
        1);

    assertThat(report).startsWith("HELD").containsPattern("checks held .*cache-converges.*observed-generation");
  }

  private static Stream<Path> classpath() throws IOException {
    try (Stream<Path> common = Files.list(Path.of("target/lib/common"));
        Stream<Path> sdk = Files.list(Path.of("target/lib/josdk-5.2.3"))) {
      return Stream.of(Stream.of(Path.of("target/test-classes"), Path.of("target/classes")), sdk, common.sorted())
          .flatMap(part -> part).map(Path::toAbsolutePath).toList().stream();
    }
  }

  private Path jar(Map<String, String> attributes) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.forEach(manifest.getMainAttributes()::putValue);
    Path file = folder.resolve("operator.jar");
    new JarOutputStream(Files.newOutputStream(file), manifest).close();
    return file;
  }

  private String report(String controller, String spec, int runs) throws IOException {
    return Samples.report(Samples.SEARCH.run(ScenarioFiles.read(Files.writeString(folder.resolve("jar.yaml"), """
        apiVersion: kubesim.dev/v1
        kind: Scenario
        metadata: {name: jar}
        spec:
          controllers: [{%s}]
          %s
        """.formatted(controller, spec))), runs));
  }
}
