package dev.kubesim.frameworks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.ConsoleReport;
import dev.kubesim.reports.internal.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * With {@code -Dkubesim.sweep=true}, each correct sample gets 500 runs, and 200 seeds are compared. With
 * {@code -Dkubesim.sweep.only=REGEX}, only the samples with a match in their path are run.
 */
class FrameworksTest {
  private static final boolean SWEEP = Boolean.getBoolean("kubesim.sweep");
  private static final int RUNS_TO_CATCH = 50;

  static List<Path> broken() {
    return samplesIn("../scenarios/broken");
  }

  static List<Path> fixed() {
    return samplesIn("../scenarios/fixed");
  }

  private static List<Path> samplesIn(String folder) {
    Pattern only = Pattern.compile(System.getProperty("kubesim.sweep.only", ""));
    return ScenarioFiles.find(List.of(Path.of(folder))).stream().filter(file -> only.matcher(file.toString()).find())
        .toList();
  }

  @ParameterizedTest
  @MethodSource("broken")
  void aBrokenSampleIsCaughtAndReplaysInAFreshJvm(Path file, @TempDir Path folder) throws IOException {
    Scenario scenario = ScenarioFiles.read(file);
    String check = ScenarioFiles.annotation(file, "kubesim.dev/expect-violation").orElseThrow();

    ScenarioResult result;
    try (Search search = newJvm()) {
      result = search.run(scenario, RUNS_TO_CATCH);
    }

    assertThat(report(result)).startsWith("FAILED " + scenario.name() + ": check \"" + check + "\"");
    Verdict.Violated found = (Verdict.Violated) result.verdict();
    Replay replay = ReplayFiles.read(ReplayFiles.write(folder, scenario, List.of(), found.failure()));
    try (Search search = newJvm()) {
      ScenarioResult again = search.replay(replay.scenario(), replay.plan());
      assertThat(again.verdict()).isInstanceOf(Verdict.Violated.class);
      assertThat(again.traceDigest()).isEqualTo(found.failure().traceDigest());
    }
  }

  @ParameterizedTest
  @MethodSource("fixed")
  void aCorrectSampleHoldsInASmallHeapWithTheSameDigestsInTwoJvms(Path file) {
    Scenario scenario = ScenarioFiles.read(file);
    List<Long> seeds = LongStream.range(0, SWEEP ? 200 : 8).mapToObj(run -> Planner.seedOfRun(1, run)).toList();

    try (Search one = newJvm(); Search other = newJvm()) {
      ScenarioResult result = one.run(scenario, SWEEP ? 500 : 20);
      List<RunResult> forwards = one.run(scenario, seeds);
      List<RunResult> backwards = other.run(scenario, seeds.reversed());

      assertThat(report(result)).startsWith("HELD");
      assertThat(result.coverage().fired()).isNotEmpty();
      assertThat(backwards.reversed()).hasSameSizeAs(seeds).containsExactlyElementsOf(forwards);
    }
  }

  private static Search newJvm() {
    return new Search(Search.Options.of(Search.Options.DEFAULT_RUNS).withAfterFailure(Search.AfterFailure.STOP)
        .withJvmOptions(Stream.concat(Stream.of("-Xmx512m"), Search.Options.SHORT_LIVED.stream()).toList()));
  }

  private static String report(ScenarioResult result) {
    return ConsoleReport.of(new Finding(result, Map.of()));
  }
}
