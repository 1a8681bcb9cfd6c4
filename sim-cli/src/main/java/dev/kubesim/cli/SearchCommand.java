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

  @Mixin
  ClassPathOption classpath = new ClassPathOption();

  @Mixin
  Output output = new Output();

  @Mixin
  OutOption out = new OutOption();

  /** Makes a shard's runs of one scenario. */
  abstract ShardResult search(Search search, Scenario scenario, Search.Options options, Shard part);

  /** Gives the exit status. */
  final int searchAll(Search search, List<Scenario> scenarios, Search.Options options) {
    Shard part = part();
    return Interruption.during(search::stop, () -> {
      Results results = new Results(out.folder);
      List<ShardResult> found = new ArrayList<>();
      for (Scenario scenario : scenarios) {
        try {
          try (var _ = Progress.start(output.err(), scenario.name(), options, part, search::runsMade)) {
            found.add(search(search, scenario, options, part));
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
    });
  }

  final Shard part() {
    try {
      return shard == null ? Shard.WHOLE : Shard.parse(shard);
    } catch (IllegalArgumentException e) {
      throw output.misuse("--shard: " + e.getMessage());
    }
  }

  /** With neither {@code runs} nor {@code budget}, it is {@code usual} that bounds a search. */
  final Search.Options options(@Nullable Integer runs, @Nullable String budget, int jobs, Search.Options usual) {
    boolean noRuns = runs != null && runs < 1;
    if (noRuns || jobs < 1 || jobs > MOST_JOBS) {
      throw output.misuse(noRuns ? "--runs must be at least 1" : "--jobs must be from 1 to " + MOST_JOBS);
    }
    Search.Options options =
        (runs == null && budget == null
            ? usual
            : Search.Options.of(Objects.requireNonNullElse(runs, Integer.MAX_VALUE)))
            .withSeed(seed).withJobs(jobs);
    return budget == null ? options : options.withBudget(ScenarioParts.duration(budget, new Origin("--budget", 0)));
  }
}
