package dev.kubesim.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import dev.kubesim.junit.internal.Prerequisites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

class SimScenariosTest {
  private static final String FOLDER = "target/folder-of-scenarios";
  private static final String SCENARIO = """
      apiVersion: kubesim.dev/v1
      kind: Scenario
      metadata: {name: pods}
      spec:
        controllers: [{builtin: replicaset}]
        eventually: [{count: {kind: Pod, exactly: %d}}]
      """;
  private static final String STEPS = """
        steps:
          - apply:
              apiVersion: apps/v1
              kind: ReplicaSet
              metadata: {name: shop}
              spec:
                replicas: 2
                selector: {matchLabels: {app: shop}}
                template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: shop, image: shop}]}}
      """;

  static class Folder {
    @SimScenarios(value = FOLDER, seeds = 3)
    void scenarios() {}
  }

  static class Forgetful {
    @SimTest
    void neverRuns(Simulation sim) {
      sim.main(Forgetful.class).restart();
    }
  }

  /** Each test's failure, or "passed". */
  private static Map<String, String> outcomes(Class<?> tests) {
    return EngineTestKit.engine("junit-jupiter").selectors(selectClass(tests)).execute().testEvents().finished()
        .stream()
        .collect(Collectors.toMap(event -> event.getTestDescriptor().getDisplayName(), event -> event
            .getRequiredPayload(TestExecutionResult.class).getThrowable().map(Throwable::getMessage).orElse("passed")));
  }

  @Test
  void onlyAFileThatHoldsPassesAndAReplayIsATestToo() throws IOException {
    Path folder = Files.createDirectories(Path.of(FOLDER));
    Files.deleteIfExists(folder.resolve("d.json"));
    Files.writeString(folder.resolve("a.yaml"), SCENARIO.formatted(2) + STEPS);
    Files.writeString(folder.resolve("b.yaml"), SCENARIO.formatted(3) + STEPS);
    Files.writeString(folder.resolve("c.yaml"), SCENARIO.formatted(0));

    Map<String, String> outcomes = outcomes(Folder.class);

    assertThat(outcomes).containsOnlyKeys("a.yaml", "b.yaml", "c.yaml").containsEntry("a.yaml", "passed");
    assertThat(outcomes.get("b.yaml")).contains("FAILED pods", "exactly 3 Pods");
    assertThat(outcomes.get("c.yaml")).contains("no controller did anything");

    Files.copy(Path.of(outcomes.get("b.yaml").replaceFirst("(?s).*kubesim replay '?([^'\\n]*).*", "$1")),
        folder.resolve("d.json"));
    assertThat(outcomes(Folder.class).get("d.json")).contains("FAILED pods", "exactly 3 Pods");
  }

  @Test
  void aTestThatNeverRunsItsSimulationFails() {
    assertThat(outcomes(Forgetful.class).values()).singleElement().asString().contains("end with run()");
  }

  @Test
  void anOlderJavaGetsTheLinesToPaste() {
    assertThatThrownBy(() -> Prerequisites.require(17)).hasMessageContainingAll("Java 17",
        "<goal>select-jdk-toolchain");
  }

  @Test
  void aLambdaThatCapturesTheTestSaysSo() {
    assertThatThrownBy(() -> Simulation.named("a").controller(() -> this))
        .hasMessageContainingAll("cannot capture", getClass().getName());
  }

  @Test
  void aMistakeNamesTheTestsLine() {
    assertThatThrownBy(() -> Steps.of("scael: a/b")).hasMessageMatching("SimScenariosTest.java:\\d+: .*\"scale\".*");
  }
}
