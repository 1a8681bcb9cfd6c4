package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kubesim run}. */
@Command(name = "run", description = "Run scenarios, save a replay file for each failure, and write reports.",
    sortOptions = false, footerHeading = "%nExamples:%n",
    footer = {"  kubesim run src/test/scenarios",
        "  kubesim run scale-up.yaml --classpath 'classes:lib/*' --runs 5000 --jobs 4",
        "  kubesim run src/test/scenarios --watch",
        "  kubesim run scenarios --budget 60s --seed $RANDOM",
        "  kubesim run scenarios --runs 100000 --shard 2/4 --out shard-2"})
final class RunCommand extends SearchCommand {
  private static final int ROUNDS_OF_A_WATCH = 12;

  @Parameters(arity = "1..*", paramLabel = "FILE|DIR", description = "Scenario files, or folders to search for them.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "--runs", paramLabel = "N",
      description = "Runs of each scenario. Default: " + Search.Options.DEFAULT_RUNS
          + ", or as many as --budget allows.")
  @Nullable
  Integer runs;

  @Option(names = "--budget", paramLabel = "TIME", description = "Wall time for the whole command, such as 60s.")
  @Nullable
  String budget;

  @Option(names = "--keep-going", description = "Make every run even after a failure, to find all that differ.")
  boolean keepGoing;

  @Option(names = "--fail-fast", description = "Stop at the first failure, and not at the end of its block of 50 runs.")
  boolean failFast;

  @Option(names = "--random", description = "Draw every plan at random, and aim none.")
  boolean random;

  @Option(names = "--watch", description = "Search again whenever the classes or the scenarios change, until Ctrl-C.")
  boolean watch;

  /** The plan of each scenario's first failure, when it was last searched. */
  private final Map<Scenario, Plan> lastFailures = new HashMap<>();

  @Override
  public Integer call() {
    Search.Options options = options();
    if (watch) {
      return new Watch(new Rounds(), new WatchedFiles(paths, out.folder), output).run();
    }
    List<Path> files = ScenarioFiles.find(paths);
    try (Search search = prepared(options, files.size())) {
      // All are read first, so that a slip in the last does not come after minutes of running the others.
      List<Scenario> scenarios = files.stream().map(ScenarioFiles::read).toList();
      return searchAll(search, scenarios, options);
    }
  }

  @Override
  ShardResult search(Search search, Scenario scenario, Search.Options options, Shard part) {
    Search.Options own = options.withClasspath(classpath.of(scenario));
    Plan last = watch ? lastFailures.remove(scenario) : null;
    ShardResult found = last == null ? null : search.run(scenario, own, last);
    if (found == null || found.result().failures().isEmpty()) {
      found = search.run(scenario, own, part);
    }
    found.result().failures().stream().limit(1).forEach(group -> lastFailures.put(scenario, group.failure().plan()));
    return found;
  }

  @Override
  int rounds() {
    return watch ? ROUNDS_OF_A_WATCH : 1;
  }

  private Search.Options options() {
    if (keepGoing && failFast) {
      throw output.misuse("--keep-going cannot go with --fail-fast");
    }
    if (watch && shard != null) {
      throw output.misuse("--watch cannot go with --shard");
    }
    return options(runs, budget, Search.Options.of(Search.Options.DEFAULT_RUNS))
        .withAfterFailure(keepGoing
            ? Search.AfterFailure.KEEP_GOING
            : failFast ? Search.AfterFailure.STOP : Search.AfterFailure.FINISH_BLOCK)
        .withStrategy(random ? Search.Strategy.RANDOM : Search.Strategy.AIMED);
  }

  /** Each round of {@code --watch} has the whole budget, and begins with the scenarios that failed last. */
  private final class Rounds implements Watch.Rounds {
    @Override
    public Search newSearch() {
      return prepared(options(), 1);
    }

    @Override
    public List<Scenario> readScenarios() {
      Set<String> failed = lastFailures.keySet().stream().map(it -> it.origin().file()).collect(Collectors.toSet());
      List<Scenario> scenarios = ScenarioFiles.find(paths).stream().map(ScenarioFiles::read)
          .sorted(Comparator.comparing(scenario -> !failed.contains(scenario.origin().file()))).toList();
      lastFailures.keySet().retainAll(scenarios);
      return scenarios;
    }

    @Override
    public List<Path> classpathOf(Scenario scenario) {
      return classpath.of(scenario);
    }

    @Override
    public int searchOnce(Search search, List<Scenario> scenarios, BooleanSupplier isOutdated) {
      return searchEach(search, scenarios, options(), isOutdated);
    }
  }
}
