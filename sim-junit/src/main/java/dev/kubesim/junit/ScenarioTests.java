package dev.kubesim.junit;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.ConsoleReport;
import dev.kubesim.reports.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.opentest4j.AssertionFailedError;

/** Makes a test of each scenario file. Only a scenario that holds passes; the failure's message is its report. */
public final class ScenarioTests {
  private static final Path REPLAYS = Path.of("target", "kubesim");

  private ScenarioTests() {}

  /** The tests for one file, or for all in a folder. They share workers, which end when JUnit closes the stream. */
  public static Stream<DynamicTest> in(Path fileOrFolder, Search.Options options) {
    List<Path> files = ScenarioFiles.find(List.of(fileOrFolder));
    Search search = new Search(options);
    return files.stream().map(file -> DynamicTest.dynamicTest(String.valueOf(file.getFileName()), file.toUri(),
        () -> requireHeld(search, ScenarioFiles.read(file), options))).onClose(search::close);
  }

  private static void requireHeld(Search search, Scenario scenario, Search.Options options) {
    ScenarioResult result;
    synchronized (search) {
      result = search.run(scenario);
    }
    Optional<Path> replay = Optional.empty();
    IOException unsaved = null;
    if (result.verdict() instanceof Verdict.Violated(var failure)) {
      try {
        replay = Optional.of(ReplayFiles.write(REPLAYS, scenario, options.classpath(), failure).toAbsolutePath());
      } catch (IOException e) {
        unsaved = e;
      }
    }
    String report = ConsoleReport.of(new Finding(result, replay));
    if (!(result.verdict() instanceof Verdict.Held)) {
      throw new AssertionFailedError(report, unsaved);
    }
    System.out.print(report);
  }
}
