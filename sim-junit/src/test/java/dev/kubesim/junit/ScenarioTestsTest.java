package dev.kubesim.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Search;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioTestsTest {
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

  @Test
  void onlyAScenarioThatHoldsPasses(@TempDir Path folder) throws Throwable {
    Files.writeString(folder.resolve("a-holds.yaml"), SCENARIO.formatted(2) + STEPS);
    Files.writeString(folder.resolve("b-fails.yaml"), SCENARIO.formatted(3) + STEPS);
    Files.writeString(folder.resolve("c-idle.yaml"), SCENARIO.formatted(0));
    try (Stream<DynamicTest> stream = ScenarioTests.in(folder, Search.Options.of(3))) {
      List<DynamicTest> tests = stream.toList();
      assertThat(tests).extracting(DynamicTest::getDisplayName).containsExactly("a-holds.yaml", "b-fails.yaml",
          "c-idle.yaml");
      tests.get(0).getExecutable().execute();
      assertThatThrownBy(tests.get(1).getExecutable()::execute).isInstanceOf(AssertionError.class)
          .hasMessageContainingAll("FAILED pods", "exactly 3 Pods", "kubesim replay ");
      assertThatThrownBy(tests.get(2).getExecutable()::execute).isInstanceOf(AssertionError.class)
          .hasMessageContaining("no controller did anything");
    }
  }
}
