package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.internal.draw.Planner;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.result.RunResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the shared worker finds, JVMs with another past and a small heap must find too. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class SecondWorkerTest {
  private static final Search OTHER =
      new Search(Samples.options("-Xmx256m").withJobs(2));
  private static final Scenario ELECTION = ScenarioFiles.read(Path.of("examples/leader-election.yaml"));

  @AfterAll
  static void endWorkers() {
    OTHER.close();
  }

  /** All in a sweep; otherwise those that a cold JVM gets through soon. */
  static Stream<Path> replayed() {
    return Samples.broken().stream()
        .filter(file -> Samples.SWEEP || file.toString().matches(".*(scale|bucket|missed).*"));
  }

  /** First, so that one replay is the very first run of its JVM. */
  @Order(1)
  @ParameterizedTest
  @MethodSource("replayed")
  void aReplayFileFailsAgainWithTheSameTrace(Path file, @TempDir Path folder) throws IOException {
    Scenario scenario = ScenarioFiles.read(file);
    Verdict.Violated found = (Verdict.Violated) Samples.caught(file).verdict();
    Replay replay = ReplayFiles.read(ReplayFiles.write(folder, scenario, List.of(), found.failure()));

    ScenarioResult again = OTHER.replay(replay.scenario(), replay.plan());

    assertThat(again.traceDigest()).isEqualTo(found.failure().traceDigest()).isEqualTo(replay.traceDigest());
    assertThat(again.verdict()).isInstanceOfSatisfying(Verdict.Violated.class, violated -> assertThat(
        violated.failure()).usingRecursiveComparison().ignoringFields("plannedFaults", "recording")
        .isEqualTo(found.failure()));
  }

  @Test
  void seedsGiveTheSameDigestsForwardsAndBackwards() {
    List<Long> seeds = seeds(Samples.runs(12, 1000));

    List<RunResult> forwards = Samples.SEARCH.run(ELECTION, seeds);
    List<RunResult> backwards = OTHER.run(ELECTION, seeds.reversed());

    assertThat(backwards.reversed()).containsExactlyElementsOf(forwards);
    assertThat(forwards).hasSameSizeAs(seeds).extracting(RunResult::traceDigest).doesNotHaveDuplicates();
    assertThat(forwards).flatExtracting(run -> run.coverage().fired()).contains(FaultKind.CRASH, FaultKind.FAILOVER);
  }

  @Test
  void twoJobsGiveTheDigestOfOne() {
    int runs = Samples.runs(54, 1000);

    Scenario scenario = Samples.SWEEP ? ELECTION : ScenarioFiles.read(Path.of("catalogue/fixed/fragile-worker.yaml"));
    ScenarioResult one = Samples.SEARCH.run(scenario, runs);
    ScenarioResult two = OTHER.run(scenario, runs);

    assertThat(Samples.report(two)).startsWith("HELD");
    assertThat(two).usingRecursiveComparison().ignoringFields("wallTime").isEqualTo(one);
  }

  @Test
  void runsWithCrashesFitASmallHeap() {
    List<Long> seeds = seeds(Samples.runs(10, 10_000));

    List<RunResult> runs = OTHER.run(ScenarioFiles.read(Path.of("examples/scale-up.yaml")), seeds);

    assertThat(runs.getLast().verdict()).isEqualTo(new Verdict.Held());
    assertThat(runs).hasSameSizeAs(seeds).filteredOn(run -> run.coverage().fired().contains(FaultKind.CRASH))
        .hasSizeGreaterThan(seeds.size() / 4);
  }

  private static List<Long> seeds(int count) {
    return LongStream.range(0, count).mapToObj(run -> Planner.seedOfRun(1, run)).toList();
  }
}
