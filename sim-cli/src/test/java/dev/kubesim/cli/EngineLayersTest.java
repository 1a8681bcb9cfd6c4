package dev.kubesim.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.core.domain.properties.HasReturnType.Predicates.rawReturnType;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.kubesim.engine.ClusterView;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EngineLayersTest {
  private static final String ENGINE = "dev.kubesim.engine";

  /** The internal packages that run in a plain unit test, from the bottom up. */
  private static final List<String> CORE = List.of("text", "json", "secret", "format", "files", "draw", "classpath",
      "lambda", "trace", "world", "process", "check", "compare", "explain", "network", "kit", "fault", "step", "run",
      "search", "explore");
  /** Those that are above the core, and may use the agent. */
  private static final List<String> WITH_THE_AGENT =
      List.of("http", "library", "loader", "service", "pod", "webhook", "jvm", "worker", "entry");
  private static final List<String> LAYERS = Stream.concat(CORE.stream(), WITH_THE_AGENT.stream()).toList();
  private static final String[] DATA = {ENGINE + ".scenario", ENGINE + ".plan", ENGINE + ".result"};

  private static final JavaClasses CLASSES =
      new ClassFileImporter().withImportOption(new ImportOption.DoNotIncludeTests()).importPackages(ENGINE);

  @Test
  void everyInternalPackageIsALayer() {
    classes().that().resideInAPackage(ENGINE + ".internal..").should().resideInAnyPackage(packages(LAYERS))
        .check(CLASSES);
  }

  @Test
  void aLayerUsesOnlyThoseBelowIt() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      noClasses().that().resideInAnyPackage(packages(LAYERS.subList(i, i + 1))).should().dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size()))).allowEmptyShould(true).check(CLASSES);
    }
  }

  @Test
  void theCoreNeedsNeitherTheAgentNorAClientLibrary() {
    noClasses().that().resideInAnyPackage(packages(CORE)).or().resideInAnyPackage(DATA).should().dependOnClassesThat()
        .resideInAnyPackage("dev.kubesim.agent..", "dev.kubesim.fabric8..", "io.fabric8..", "io.javaoperatorsdk..")
        .check(CLASSES);
  }

  /** The classes of the root package start workers, so through them the core would have the agent again. */
  @Test
  void theCoreUsesNoEntryPoint() {
    noClasses().that().resideInAnyPackage(packages(CORE)).or().resideInAnyPackage(DATA).should()
        .dependOnClassesThat(resideInAPackage(ENGINE).and(not(belongToAnyOf(ClusterView.class)))).check(CLASSES);
  }

  @Test
  void onlyGuestsLinkAgainstAClientLibrary() {
    noClasses().that().resideOutsideOfPackage(ENGINE + ".internal.jvm.guest").should().dependOnClassesThat()
        .resideInAnyPackage("dev.kubesim.fabric8..", "io.fabric8..", "io.javaoperatorsdk..").check(CLASSES);
  }

  @Test
  void checksAndExplanationsCannotSteerARun() {
    String internal = ENGINE + ".internal.";
    String[] readers = packages(List.of("check", "compare", "explain"));

    noClasses().that().resideInAnyPackage(readers).should().dependOnClassesThat()
        .haveNameMatching(internal
            + "(world.World|world.Ending|process.Host|process.Waiting)|dev.kubesim.runtime.(EventLoop|Scheduler)")
        .check(CLASSES);
    noClasses().that().resideInAnyPackage(readers).should()
        .callMethodWhere(target(owner(name(internal + "trace.Trace")))
            .and(target(nameMatching("add|faulted|close|endSetUp")))
            .or(target(owner(name(internal + "world.Disturbances"))).and(target(rawReturnType(void.class))))
            .or(target(owner(name(internal + "process.Replica"))).and(target(rawReturnType(void.class)))))
        .check(CLASSES);
  }

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> ENGINE + ".internal." + layer + "..").toArray(String[]::new);
  }
}
