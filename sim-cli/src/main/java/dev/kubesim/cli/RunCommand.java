package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardFile;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.engine.scenario.ScenarioParts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kubesim run}. */
@Command(name = "run", description = "Run scenarios, save a replay file for each failure, and write reports.",
    sortOptions = false, footerHeading = "%nExamples:%n",
    footer = {"  kubesim run src/test/scenarios",
        "  kubesim run scale-up.yaml --classpath 'classes:lib/*' --runs 5000 --jobs 4",
        "  kubesim run scenarios --budget 60s --seed $RANDOM",
        "  kubesim run scenarios --runs 100000 --shard 2/4 --out shard-2"})
final class RunCommand implements Callable<Integer> {
  private static final int MOST_JOBS = 256;
  /** The runs of one worker past which the optimising JIT pays for itself. */
  private static final int LONG_SEARCH = 3000;

  @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = "Scenario files, or folders to search for them.")
  List<Path> paths = new ArrayList<>();

  @Mixin
  ClassPathOption classpath = new ClassPathOption();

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

  @Option(names = "--shard", paramLabel = "I/N",
      description = "Make one Nth of the runs, and save a file for kubesim merge. Count I from 0 or from 1.")
  @Nullable
  String shard;

  @Mixin
  Output output = new Output();

  @Mixin
  OutOption out = new OutOption();

  @Override
  public Integer call() {
    Search.Options options = options();
    Shard part = part();
    List<Path> files = ScenarioFiles.find(paths);
    boolean isShort = (long) options.runs() * files.size() < (long) LONG_SEARCH * jobs * part.count();
    try (Search search = new Search(options.withJvmOptions(isShort ? Search.Options.SHORT_LIVED : List.of()))) {
      search.prepare();
      // All are read first, so that a slip in the last does not come after minutes of running the others.
      List<Scenario> scenarios = files.stream().map(ScenarioFiles::read).toList();
      return Interruption.during(search::stop, () -> run(search, scenarios, options, part));
    }
  }

  private int run(Search search, List<Scenario> scenarios, Search.Options options, Shard part) {
    Results results = new Results(out.folder);
    List<ShardResult> found = new ArrayList<>();
    for (Scenario scenario : scenarios) {
      try {
        try (var _ = Progress.start(output.err(), scenario.name(), options, part, search::runsMade)) {
          found.add(search.run(scenario, options.withClasspath(classpath.of(scenario)), part));
        }
        results.add(found.getLast(), part, output);
      } catch (BadScenarioException e) {
        results.fail(scenario.origin().file(), String.valueOf(e.getMessage()), ExitStatus.BAD_INPUT, output);
      }
    }
    if (shard != null) {
      results.save(new ShardFile(part, found, results.errors()), output);
    }
    return results.finish(output);
  }

  private Shard part() {
    try {
      return shard == null ? Shard.WHOLE : Shard.parse(shard);
    } catch (IllegalArgumentException e) {
      throw output.misuse("--shard: " + e.getMessage());
    }
  }

  private Search.Options options() {
    boolean noRuns = runs != null && runs < 1;
    if (noRuns || jobs < 1 || jobs > MOST_JOBS) {
      throw output.misuse(noRuns ? "--runs must be at least 1" : "--jobs must be from 1 to " + MOST_JOBS);
    }
    if (keepGoing && failFast) {
      throw output.misuse("--keep-going cannot go with --fail-fast");
    }
    Search.Options options = Search.Options
        .of(Objects.requireNonNullElse(runs, budget == null ? Search.Options.DEFAULT_RUNS : Integer.MAX_VALUE))
        .withSeed(seed)
        .withJobs(jobs)
        .withAfterFailure(keepGoing
            ? Search.AfterFailure.KEEP_GOING
            : failFast ? Search.AfterFailure.STOP : Search.AfterFailure.FINISH_BLOCK)
        .withStrategy(random ? Search.Strategy.RANDOM : Search.Strategy.AIMED);
    return budget == null ? options : options.withBudget(ScenarioParts.duration(budget, new Origin("--budget", 0)));
  }
}
