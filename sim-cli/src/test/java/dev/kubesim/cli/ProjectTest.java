package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the command makes of a build tool's description of a module. */
class ProjectTest extends CommandTests {
  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private List<Path> classpathOf(String... spec) throws IOException {
    write("main/Shop.class", "");
    write("test/FakeBank.class", "");
    ClassPathOption option = new ClassPathOption();
    option.described = write("project.properties",
        "classpath=%1$s/main\ntestClasspath=%1$s/test:%1$s/main\n".formatted(folder));
    return option.of(ScenarioFiles.read(scenario("a", spec))).stream().map(folder::relativize).toList();
  }

  @Test
  void testCodeIsAddedLastAndOnlyForAScenarioThatNamesIt() throws IOException {
    assertThat(classpathOf("controllers: [{main: Shop}]")).containsExactly(Path.of("main"));
    assertThat(classpathOf("controllers: [{main: Shop}]", "services: [{host: bank.test, class: FakeBank}]"))
        .containsExactly(Path.of("main"), Path.of("test"));
  }

  @Test
  void aScenariosOwnClassPathOrJarIsLeftAsItIs() throws IOException {
    assertThat(classpathOf("controllers: [{main: Shop, classpath: [old]}]")).isEmpty();
    assertThat(classpathOf("controllers: [{jar: shop.jar}]")).isEmpty();
  }

  @Test
  void manifestsAreFoundInUsedModulesAndTheRootButNotInOtherModules() throws IOException {
    for (String name : List.of("shop/own", "api/target/classes/generated", "deploy/root", "other/foreign")) {
      write(name + ".yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: " + Path.of(name).getFileName() + "}}");
    }
    for (String module : List.of("shop", "api", "other", ".")) {
      write(module + "/pom.xml", "<project/>");
    }
    Project shop = new Project(folder.resolve("shop"), folder.resolve("shop/target"), List.of(), List.of(),
        List.of(folder.resolve("api"), folder));

    assertThat(ProjectManifests.in(shop).all()).extracting(it -> Metadata.name(it.object()))
        .containsExactly("own", "generated", "root");
  }

  @Test
  void aCommandToPasteHasTheFormOfWhatStartedKubesim() {
    assertThat(Text.command("my tools/kubesim", "replay", Path.of("a b"))).isEqualTo("'my tools/kubesim' replay 'a b'");
    assertThat(Text.command("mvn kubesim:{goal} -Dkubesim.scenarios=", "replay", Path.of("a b")))
        .isEqualTo("mvn kubesim:replay -Dkubesim.scenarios='a b'");
  }
}
