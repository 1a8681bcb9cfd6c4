package dev.kubesim.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class ArchitectureTest {
  /** Each module's package, from the bottom up. */
  private static final List<String> LAYERS =
      List.of("runtime", "agent", "apiserver", "controllers", "http", "fabric8", "engine", "reports", "cli");
  /** The internal packages that higher layers may use. They are no more API than the rest. */
  private static final String[] EXPORTED = Stream.of("agent.internal", "apiserver.internal.model",
      "apiserver.internal.shared", "apiserver.internal.syntax", "controllers.internal.builtin",
      "engine.internal.classpath", "engine.internal.draw", "engine.internal.entry", "engine.internal.files",
      "engine.internal.format", "engine.internal.text", "http.internal", "reports.internal")
      .map(name -> "dev.kubesim." + name).toArray(String[]::new);
  private static final JavaClasses CLASSES =
      new ClassFileImporter().withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("dev.kubesim");

  @Test
  void everyClassIsInALayer() {
    classes().should().resideInAnyPackage(packages(LAYERS)).check(CLASSES);
  }

  @ParameterizedTest
  @FieldSource("LAYERS")
  void onlyHigherLayersUseALayerAndOnlyWhatItExports(String layer) {
    classes().that().resideInAPackage(tree(layer)).should().onlyHaveDependentClassesThat()
        .resideInAnyPackage(packages(LAYERS.subList(LAYERS.indexOf(layer), LAYERS.size()))).allowEmptyShould(true)
        .check(CLASSES);
    noClasses().that().resideOutsideOfPackage(tree(layer)).should().dependOnClassesThat(
        resideInAPackage(tree(layer + ".internal")).and(resideOutsideOfPackages(EXPORTED))).check(CLASSES);
  }

  /** A module's top package, and the {@code internal} one itself, hold both its entry points and its value types. */
  @Test
  void noModuleHasACycleAmongItsInternalPackages() {
    slices().matching("dev.kubesim.(*).internal.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void modulesThatRunOnJava17NeedNoAgent() {
    noClasses().that().resideInAnyPackage(packages(List.of("apiserver", "controllers", "http", "fabric8"))).should()
        .dependOnClassesThat().resideInAPackage(tree("agent")).check(CLASSES);
  }

  /** Reads the constant pool, because the agent names the classes that it rewrites in strings. */
  @Test
  void theRuntimeAndTheAgentKnowNothingOfKubernetes() throws IOException {
    JavaClasses lowest = CLASSES.that(JavaClass.Predicates.resideInAnyPackage(tree("runtime"), tree("agent")));

    assertThat(lowest).isNotEmpty();
    for (JavaClass type : lowest) {
      try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
        assertThat(new String(in.readAllBytes(), StandardCharsets.ISO_8859_1)).as(type.getName())
            .doesNotContainPattern("(?i)kubernetes|k8s|fabric8|javaoperatorsdk");
      }
    }
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(ArchitectureTest::tree).toArray(String[]::new);
  }

  private static String tree(String name) {
    return "dev.kubesim." + name + "..";
  }
}
