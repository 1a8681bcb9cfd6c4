package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.engine.scenario.ScenarioParts;
import dev.kubesim.reports.Finding;
import dev.kubesim.reports.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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

  @Option(names = "--runs", paramLabel = "N",
      description = "Runs of each scenario. Default: " + Search.Options.DEFAULT_RUNS
          + ", or as many as --budget allows.")
  @Nullable
  Integer runs;

  @Option(names = "--budget", paramLabel = "TIME", description = "Wall time for each scenario, such as 60s.")
  @Nullable
  String budget;

  @Option(names = "--keep-going", description = "Make every run even after a failure, to find all that differ.")
  boolean keepGoing;

  @Option(names = "--fail-fast", description = "Stop at the first failure, and not at the end of its block of 50 runs.")
  boolean failFast;

  @Option(names = "--random", description = "Draw every plan at random, and aim none.")
  boolean random;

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
    boolean noRuns = runs != null && runs < 1;
    if (noRuns || jobs < 1 || jobs > MOST_JOBS) {
      throw new ParameterException(shared.spec.commandLine(),
          noRuns ? "--runs must be at least 1" : "--jobs must be from 1 to " + MOST_JOBS);
    }
    if (keepGoing && failFast) {
      throw new ParameterException(shared.spec.commandLine(), "--keep-going cannot go with --fail-fast");
    }
    // All are read first, so that a slip in the last does not come after minutes of running the others.
    List<Scenario> scenarios = ScenarioFiles.find(paths).stream().map(ScenarioFiles::read).toList();
    List<Finding> findings = new ArrayList<>();
    ExitStatus status = ExitStatus.HELD;
    try (Search search =
        new Search(options())) {
      for (Scenario scenario : scenarios) {
        try {
          ScenarioResult result = search.run(scenario);
          shared.text().print(findings.isEmpty() ? "" : "\n");
          findings.add(Finding.saved(result, scenario, shared.classpath(), out, e -> shared.err()
              .println(Text.printable("warning: cannot save a replay file in " + out + ": " + e))));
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

  private Search.Options options() {
    Search.Options options = Search.Options
        .of(Objects.requireNonNullElse(runs, budget == null ? Search.Options.DEFAULT_RUNS : Integer.MAX_VALUE))
        .withSeed(seed).withJobs(jobs).withClasspath(shared.classpath())
        .withAfterFailure(keepGoing
            ? Search.AfterFailure.KEEP_GOING
            : failFast ? Search.AfterFailure.STOP : Search.AfterFailure.FINISH_BLOCK)
        .withStrategy(random ? Search.Strategy.RANDOM : Search.Strategy.AIMED);
    return budget == null ? options : options.withBudget(ScenarioParts.duration(budget, new Origin("--budget", 0)));
  }
}
