package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.Finding;
import dev.kubesim.reports.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** {@code kubesim run}. */
@Command(name = "run", description = "Run scenarios, and save a replay file for each that fails.", sortOptions = false)
final class RunCommand implements Callable<Integer> {
  private static final int MOST_JOBS = 256;

  @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = "Scenario files, or folders to search for them.")
  List<Path> paths = new ArrayList<>();

  @Mixin
  SharedOptions shared = new SharedOptions();

  @Option(names = "--runs", paramLabel = "N", description = "Runs of each scenario. Default: ${DEFAULT-VALUE}.")
  int runs = Search.Options.DEFAULT_RUNS;

  @Option(names = "--seed", paramLabel = "S",
      description = "A whole number, from which the seed of each run is derived. Default: ${DEFAULT-VALUE}.")
  long seed;

  @Option(names = "--jobs", paramLabel = "N",
      description = "Worker JVMs. Results do not depend on it. Default: ${DEFAULT-VALUE}.")
  int jobs = 1;

  @Option(names = "--out", paramLabel = "DIR", description = "Where replay files go. Default: ${DEFAULT-VALUE}.")
  Path out = Path.of("target", "kubesim");

  @Override
  public Integer call() {
    if (runs < 1 || jobs < 1 || jobs > MOST_JOBS) {
      throw new ParameterException(shared.spec.commandLine(),
          runs < 1 ? "--runs must be at least 1" : "--jobs must be from 1 to " + MOST_JOBS);
    }
    // All are read first, so that a slip in the last does not come after minutes of running the others.
    List<Scenario> scenarios = ScenarioFiles.find(paths).stream().map(ScenarioFiles::read).toList();
    List<Finding> findings = new ArrayList<>();
    ExitStatus status = ExitStatus.HELD;
    try (Search search =
        new Search(Search.Options.of(runs).withSeed(seed).withJobs(jobs).withClasspath(shared.classpath()))) {
      for (Scenario scenario : scenarios) {
        try {
          ScenarioResult result = search.run(scenario);
          shared.text().print(findings.isEmpty() ? "" : "\n");
          findings.add(new Finding(result, save(scenario, result)));
          shared.print(findings.getLast());
          status = status.or(ExitStatus.of(result.verdict()));
        } catch (BadScenarioException e) {
          Main.report(e, shared.err());
          status = ExitStatus.BAD_INPUT;
        }
      }
    }
    shared.finish(findings);
    return status.code();
  }

  private Optional<Path> save(Scenario scenario, ScenarioResult result) {
    if (!(result.verdict() instanceof Verdict.Violated(var failure))) {
      return Optional.empty();
    }
    try {
      return Optional.of(ReplayFiles.write(out, scenario, shared.classpath(), failure));
    } catch (IOException e) {
      shared.err().println(Text.printable("warning: cannot save a replay file in " + out + ": " + e));
      return Optional.empty();
    }
  }
}
