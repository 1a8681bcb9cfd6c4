package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.ConsoleReport;
import dev.kubesim.reports.internal.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every fixed twin, at length: {@code scripts/sweep-twins.sh}. */
@EnabledIfSystemProperty(named = "kubesim.sweep", matches = "true")
class TwinSweepTest {
  private static final int RUNS = Integer.getInteger("kubesim.sweep.runs", 1000);
  private static final Search SEARCH =
      new Search(Samples.options("-Xmx1g").withJobs(Runtime.getRuntime().availableProcessors()));

  static List<Path> twins() {
    Pattern only = Pattern.compile(System.getProperty("kubesim.sweep.only", ""));
    return Stream.concat(Samples.broken().stream(), Samples.deep().stream()).map(Samples::twin).distinct()
        .filter(file -> only.matcher(file.toString()).find())
        .toList();
  }

  @AfterAll
  static void endTheWorkers() {
    SEARCH.close();
  }

  @ParameterizedTest
  @MethodSource("twins")
  void holdsAsWritten(Path twin) {
    assertHolds(ScenarioFiles.read(twin), "as written");
  }

  @ParameterizedTest
  @MethodSource("twins")
  void holdsUnderTheStandardFaults(Path twin) {
    assertHolds(ScenarioFiles.read(twin).withFaults(Faults.STANDARD), "standard");
  }

  private static void assertHolds(Scenario scenario, String faults) {
    ScenarioResult result = SEARCH.run(scenario, RUNS);
    Finding finding = Finding.saved(result, scenario, List.of(), Path.of("target", "kubesim").toAbsolutePath(),
        Throwable::printStackTrace);
    System.out.println(finding.verdict() + " " + scenario.name() + ", " + faults + ": " + result.runs() + " runs");

    assertThat(ConsoleReport.of(finding)).startsWith("HELD");
    assertThat(result.runs()).isEqualTo(RUNS);
    assertThat(result.coverage().fired()).isNotEmpty();
  }
}
