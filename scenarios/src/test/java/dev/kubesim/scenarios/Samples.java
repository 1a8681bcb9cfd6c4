package dev.kubesim.scenarios;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.ConsoleReport;
import dev.kubesim.reports.internal.Finding;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The module's scenario files, and the workers that its tests share. */
final class Samples {
  static final boolean SWEEP = Boolean.getBoolean("kubesim.sweep");

  /** Never closed: a worker ends with the JVM that started it. */
  static final Search SEARCH = new Search(options("-Xmx1g"));

  /** For the scenario files, which are tested beside the rest. */
  private static final Search FILES = new Search(options("-Xmx1g"));
  private static final Path DEEP = Path.of(".", "deep");
  private static final String EXPECTED_VIOLATION = "kubesim.dev/expect-violation";

  private static final Map<Path, ScenarioResult> CAUGHT = new HashMap<>();

  private Samples() {}

  static int runs(int usually, int inASweep) {
    return SWEEP ? inASweep : usually;
  }

  /** The optimising JIT costs more than it saves, except in a sweep. */
  static Search.Options options(String heap) {
    return Search.Options.of(Search.Options.DEFAULT_RUNS).withAfterFailure(Search.AfterFailure.STOP)
        .withJvmOptions(
            SWEEP ? List.of(heap) : Stream.concat(Stream.of(heap), Search.Options.SHORT_LIVED.stream()).toList());
  }

  static List<Path> correct() {
    return all().stream().filter(file -> expectedViolation(file).isEmpty()).toList();
  }

  static List<Path> broken() {
    return all().stream().filter(file -> expectedViolation(file).isPresent() && !file.startsWith(DEEP)).toList();
  }

  /** The broken samples that a search of the default length may well miss. */
  static List<Path> deep() {
    return ScenarioFiles.find(List.of(DEEP.resolve("broken")));
  }

  /** The search of a broken sample, made once for all tests. It ends at the first failure. */
  static synchronized ScenarioResult caught(Path file) {
    return CAUGHT.computeIfAbsent(file, _ -> searched(file, 3 * Search.Options.DEFAULT_RUNS));
  }

  static synchronized ScenarioResult searched(Path file, int runs) {
    return FILES.run(ScenarioFiles.read(file), runs);
  }

  static synchronized ScenarioResult replayed(Scenario scenario, Plan plan, int runs) {
    return FILES.replay(scenario, plan, runs);
  }

  static Path twin(Path broken) {
    return broken.resolveSibling(ScenarioFiles.annotation(broken, "kubesim.dev/fixed-twin")
        .orElseThrow(() -> new AssertionError(broken + " needs the annotation kubesim.dev/fixed-twin"))).normalize();
  }

  static Optional<String> expectedViolation(Path file) {
    return ScenarioFiles.annotation(file, EXPECTED_VIOLATION);
  }

  static String report(ScenarioResult result) {
    return ConsoleReport.of(new Finding(result, Map.of()));
  }

  private static List<Path> all() {
    return ScenarioFiles.find(List.of(Path.of(".")));
  }
}
