package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardFile;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.internal.format.ScenarioParts;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code run} and {@code explore} share: each makes runs of some scenarios, and reports what it found. */
abstract class SearchCommand implements Callable<Integer> {
  private static final int MOST_JOBS = 256;

  @Option(names = "--seed", paramLabel = "S",
      description = "A whole number, from which the seed of each run is derived. Default: ${DEFAULT-VALUE}.")
  long seed;

  @Option(names = "--shard", paramLabel = "I/N",
      description = "Make one Nth of the runs, and save a file for kubesim merge. Count I from 0 or from 1.")
  @Nullable
  String shard;

  @Option(names = "--jobs", paramLabel = "N",
      description = "Worker JVMs. Results do not depend on it. Default: as many as pay, within the cores and memory.")
  @Nullable
  Integer jobs;

  @Mixin
  ClassPathOption classpath = new ClassPathOption();

  @Mixin
  Output output = new Output();

  @Mixin
  OutOption out = new OutOption();

  /** Null unless {@code --budget} is given. */
  private @Nullable Budget budget;

  /** Makes a shard's runs of one scenario. */
  abstract ShardResult search(Search search, Scenario scenario, Search.Options options, Shard part);

  /** How many times the scenarios are likely to be searched. */
  int rounds() {
    return 1;
  }

  /** A search whose first worker is starting. */
  final Search prepared(Search.Options options, int scenarios) {
    Shard part = part();
    Search search = new Search(options);
    search.expect(scenarios * rounds() - 1);
    search.prepare(shareOf(options, scenarios), part);
    return search;
  }

  /** Gives the exit status. */
  final int searchAll(Search search, List<Scenario> scenarios, Search.Options options) {
    return Interruption.during(search::stop, () -> searchEach(search, scenarios, options, () -> false));
  }

  /** Gives the exit status. Once {@code isOutdated}, it reports nothing more. */
  final int searchEach(Search search, List<Scenario> scenarios, Search.Options options, BooleanSupplier isOutdated) {
    Results results = new Results(out.folder);
    List<ShardResult> found = new ArrayList<>();
    for (int i = 0; i < scenarios.size(); i++) {
      Scenario scenario = scenarios.get(i);
      search.expect(scenarios.size() * rounds() - i - 1);
      try {
        found.add(searchShowingProgress(search, scenario, shareOf(options, scenarios.size() - i)));
        if (isOutdated.getAsBoolean()) {
          return ExitStatus.INCONCLUSIVE.code();
        }
        results.add(found.getLast(), part(), output);
      } catch (BadScenarioException e) {
        results.fail(scenario.origin().file(), String.valueOf(e.getMessage()), ExitStatus.BAD_INPUT, output);
      }
    }
    if (shard != null) {
      results.save(new ShardFile(part(), found, results.errors()), output);
    }
    return results.finish(output);
  }

  private ShardResult searchShowingProgress(Search search, Scenario scenario, Search.Options options) {
    try (Progress progress = Progress.start(output.err(), scenario.name(), options, part(), search::runsMade)) {
      search.onSighting((_, failure) -> progress.sighted(scenario.name(), failure));
      return search(search, scenario, options, part());
    }
  }

  /** The options for the next of these many scenarios. */
  private Search.Options shareOf(Search.Options options, int scenariosLeft) {
    return budget == null ? options : options.withBudget(budget.shareOf(scenariosLeft));
  }

  final Shard part() {
    try {
      return shard == null ? Shard.WHOLE : Shard.parse(shard);
    } catch (IllegalArgumentException e) {
      throw output.misuse("--shard: " + e.getMessage());
    }
  }

  /** With neither {@code runs} nor {@code time}, it is {@code usual} that bounds a search. */
  final Search.Options options(@Nullable Integer runs, @Nullable String time, Search.Options usual) {
    boolean noRuns = runs != null && runs < 1;
    if (noRuns || (jobs != null && (jobs < 1 || jobs > MOST_JOBS))) {
      throw output.misuse(noRuns ? "--runs must be at least 1" : "--jobs must be from 1 to " + MOST_JOBS);
    }
    budget = time == null ? null : new Budget(ScenarioParts.duration(time, new Origin("--budget", 0)));
    Search.Options options =
        runs == null && time == null ? usual : Search.Options.of(Objects.requireNonNullElse(runs, Integer.MAX_VALUE));
    return options.withSeed(seed).withJobs(Objects.requireNonNullElse(jobs, Search.Options.AUTOMATIC_JOBS));
  }
}
