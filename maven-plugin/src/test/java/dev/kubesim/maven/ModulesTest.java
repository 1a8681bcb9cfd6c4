package dev.kubesim.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Dependency;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code scripts/test-first-run.sh} tries the goals themselves. */
class ModulesTest {
  @TempDir
  Path folder;

  private MavenProject root;
  private MavenProject api;
  private MavenProject shop;

  private MavenProject module(String name, String... used) throws IOException {
    MavenProject module = new MavenProject();
    module.setGroupId("example");
    module.setArtifactId(name);
    module.setFile(folder.resolve(name).resolve("pom.xml").toFile());
    Files.createDirectories(folder.resolve(name).resolve("src/main"));
    for (String other : used) {
      Dependency dependency = new Dependency();
      dependency.setGroupId("example");
      dependency.setArtifactId(other);
      module.getDependencies().add(dependency);
    }
    return module;
  }

  @BeforeEach
  void makeModules() throws IOException {
    root = module("");
    root.setPackaging("pom");
    api = module("api");
    shop = module("shop", "api");
  }

  @Test
  void theOperatorIsTheModuleThatNoOtherUses() throws Exception {
    assertThat(new Modules(List.of(root, api, shop)).operator()).isSameAs(shop);
    assertThatThrownBy(() -> new Modules(List.of(root, api, shop, module("bank", "api"))).operator())
        .hasMessageEndingWith("-pl :shop, -pl :bank");
  }

  @Test
  void aFileIsRunWithTheModuleThatItIsInOrElseWithTheOperator() throws Exception {
    Modules modules = new Modules(List.of(root, api, shop));
    Path inApi = Files.createFile(folder.resolve("api/a.yaml"));
    Path inRoot = Files.createFile(folder.resolve("b.yaml"));

    assertThat(modules.holding("api/a.yaml", folder)).isEqualTo(Map.of(api, List.of(inApi)));
    assertThat(modules.holding("a.yaml", folder)).isEqualTo(Map.of(api, List.of(inApi)));
    assertThat(modules.holding("b.yaml", folder)).isEqualTo(Map.of(shop, List.of(inRoot)));
    assertThatThrownBy(() -> modules.holding("c.yaml", folder)).hasMessageStartingWith("there is no c.yaml in ");
  }

  @Test
  void aModulesBuildStartsFromTheParentThatListsIt() {
    shop.setParent(root);
    assertThat(Build.rootOf(shop)).isSameAs(shop);
    root.getModules().add("shop");
    assertThat(Build.rootOf(shop)).isSameAs(root);
  }

  @Test
  void anotherJdkIsRefusedByName() throws IOException, MojoExecutionException {
    Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"25.0.2\"\n");
    assertThat(Jdk.required(folder)).isEqualTo(folder);
    Files.writeString(folder.resolve("release"), "JAVA_VERSION=\"21.0.4\"\n");
    assertThatThrownBy(() -> Jdk.required(folder)).hasMessageEndingWith("which is Java 21.0.4");
  }
}
