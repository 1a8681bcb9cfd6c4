package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Execution(ExecutionMode.CONCURRENT)
class SamplesTest {
  @ParameterizedTest
  @MethodSource("dev.kubesim.scenarios.Samples#correct")
  void aCorrectSampleHolds(Path file) {
    int runs = Samples.runs(6, 5000);

    ScenarioResult result = Samples.searched(file, runs);

    assertThat(Samples.report(result)).startsWith("HELD");
    assertThat(result.runs()).isEqualTo(runs);
    // The samples of libraries put another release ahead of the usual one, on purpose.
    assertThat(result.warnings())
        .allMatch(warning -> file.startsWith("./libraries") && warning.contains("two versions"));
    assertThat(result.coverage().fired()).isNotEmpty();
  }

  @ParameterizedTest
  @MethodSource("dev.kubesim.scenarios.Samples#broken")
  void aBrokenSampleIsCaughtForItsStatedCause(Path file) {
    Scenario scenario = ScenarioFiles.read(file);

    ScenarioResult result = Samples.caught(file);
    String report = Samples.report(result);

    assertThat(report)
        .startsWith("FAILED " + scenario.name() + ": check \"" + Samples.expectedViolation(file).orElseThrow() + "\"")
        .containsPattern("Likely cause: .*" + annotation(file, "expect-cause"));
    assertThat(result.failures().getFirst().failure().plan().faults()).hasSizeLessThanOrEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource("dev.kubesim.scenarios.Samples#broken")
  void aBrokenSampleDiffersFromItsTwinOnlyInItsCode(Path file) {
    Path twin = Samples.twin(file);
    Scenario broken = ScenarioFiles.read(file);
    assertThat(Samples.expectedViolation(twin)).isEmpty();
    assertThat(broken).usingRecursiveComparison().ignoringFieldsOfTypes(Origin.class)
        .ignoringFieldsMatchingRegexes("name", "controllers\\.(name|program|args|classpath)")
        .isEqualTo(ScenarioFiles.read(twin));
  }

  /** A few runs of a twin prove nothing, since most of the broken samples would survive those too. */
  @ParameterizedTest
  @MethodSource("dev.kubesim.scenarios.Samples#broken")
  void aFixedTwinSurvivesThePlansThatBreakItsSample(Path file) {
    Scenario twin = ScenarioFiles.read(Samples.twin(file));
    int runs = Samples.runs(3, Search.Options.DEFAULT_RUNS);

    assertThat(Samples.caught(file).failures()).isNotEmpty().allSatisfy(group -> {
      ScenarioResult result = Samples.replayed(twin, group.failure().plan(), runs);
      assertThat(Samples.report(result)).startsWith("HELD");
      assertThat(result.runs()).isEqualTo(runs);
    });
  }

  @Test
  void samplesUseNothingOfKubesim() throws IOException {
    try (Stream<Path> tree = Files.walk(Path.of("src/main/java/dev/kubesim/samples"))) {
      List<Path> sources = tree.filter(Files::isRegularFile).toList();

      assertThat(sources).isNotEmpty()
          .allSatisfy(source -> assertThat(source).content().doesNotContainPattern("dev\\.kubesim\\.(?!samples\\b)"));
    }
    assertThat(Path.of("target/lib/common")).isDirectoryNotContaining("glob:**/{sim-*,reports*}.jar");
  }

  private static String annotation(Path file, String name) {
    return ScenarioFiles.annotation(file, "kubesim.dev/" + name)
        .orElseThrow(() -> new AssertionError(file + " needs the annotation kubesim.dev/" + name));
  }
}
