package dev.kubesim.engine.internal.classpath;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathWarningsTest {
  @TempDir
  Path project;

  private void file(String name, long second) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    Files.setLastModifiedTime(Files.writeString(project.resolve(name), name), FileTime.fromMillis(second * 1000));
  }

  private void jar(String name, String entry) throws IOException {
    Files.createDirectories(project.resolve(name).getParent());
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(project.resolve(name)))) {
      zip.putNextEntry(new ZipEntry(entry));
    }
  }

  private List<String> warnings(String controller, String... given) {
    return ClassPathWarnings.of(ScenarioFiles.fromDocument(Json.parseObject("""
        {"apiVersion": "kubesim.dev/v1", "kind": "Scenario", "metadata": {"name": "a"}, "spec": {"controllers": [{%s}]}}
        """.formatted(controller.replace('\'', '"').replace("~", project.toString()))), "given"),
        Stream.of(given).map(project::resolve).toList());
  }

  @Test
  void anEditedSourceIsNamedUntilItIsCompiled() throws IOException {
    file("target/classes/a/Shop.class", 10);
    file("src/main/java/a/Shop.java", 20);

    assertThat(warnings("'main': 'a.Shop'", "target/classes")).singleElement().asString()
        .contains("Shop.java is newer than", "mvn compile");
    assertThat(warnings("'main': 'a.Shop', 'classpath': ['~/target/classes']")).hasSize(1);
    assertThat(warnings("'main': 'a.Shop', 'classpath': ['~/target/classes']", "elsewhere")).isEmpty();
    file("target/classes/a/Shop.class", 20);
    assertThat(warnings("'main': 'a.Shop'", "target/classes")).isEmpty();
  }

  @Test
  void whatABuildWouldNotClearIsNoAlarm() throws IOException {
    file("target/classes/a/Old.class", 10);
    file("src/main/java/a/Old.java", 5);
    file("src/main/java/a/Excluded.java", 20);
    file("src/test/java/a/Old.java", 20);
    file("target/classes/a/Skewed.class", 10);
    file("src/main/java/a/Skewed.java", 9_000_000_000L);
    file("target/dependency/library-1.jar", 1);

    assertThat(warnings("'main': 'a.Old'", "target/classes", "target/dependency/*")).isEmpty();
  }

  @Test
  void aJarIsStaleThoughItsClassesAreNot() throws IOException {
    file("target/quarkus-app/quarkus-run.jar", 10);
    file("src/main/java/Shop.java", 20);
    file("target/classes/Shop.class", 30);

    assertThat(warnings("'jar': '~/target/quarkus-app/quarkus-run.jar'")).singleElement().asString()
        .contains("Shop.java", "mvn package");
  }

  @Test
  void aClientLibraryOutsideTheSupportedRangeIsNamed() throws IOException {
    for (String name : List.of("old/kubernetes-client-api-7.3.0", "old/operator-framework-core-4.9.7",
        "new/io.fabric8.kubernetes-client-api-9.0-SNAPSHOT", "oldest/kubernetes-client-api-7.3.1",
        "oldest/operator-framework-core-5.0.0", "later/kubernetes-client-api-7.10.0")) {
      jar(name + ".jar", "a/Client.class");
    }

    assertThat(warnings("'main': 'a.Shop'", "old/*")).satisfiesExactly(
        warning -> assertThat(warning).startsWith("fabric8 7.3.0 is not supported"),
        warning -> assertThat(warning).startsWith("the Java Operator SDK 4.9.7 is not supported"));
    assertThat(warnings("'main': 'a.Shop'", "new/*")).singleElement().asString().startsWith("fabric8 9.0 is not");
    assertThat(warnings("'main': 'a.Shop'", "oldest/*")).isEmpty();
    assertThat(warnings("'main': 'a.Shop'", "later/*")).isEmpty();
  }

  @Test
  void twoVersionsOfALibraryAreNamedAndNamesakesAreNot() throws IOException {
    jar("lib/client-7.10.0.jar", "a/Client.class");
    jar("lib/client-7.9.0.jar", "a/Client.class");
    jar("lib/annotations-13.0.jar", "b/NotNull.class");
    jar("lib/annotations-4.1.jar", "c/NotNull.class");

    assertThat(warnings("'main': 'a.Shop'", "lib/*")).singleElement().asString()
        .contains("two versions of client: client-7.10.0.jar runs", "client-7.9.0.jar");
  }
}
