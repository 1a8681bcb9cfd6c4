package dev.kubesim.benchmarks;

import dev.kubesim.engine.Plans;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.plan.Planner;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches each broken scenario from 20 base seeds, aimed and at random, and prints a table in Markdown. */
public final class RunsToFailure {
  private static final int BASE_SEEDS = 20;
  private static final int MOST_RUNS = 2000;
  private static final Duration IN_TIME = Duration.ofSeconds(10);

  private RunsToFailure() {}

  /** The arguments are scenario files or folders. */
  public static void main(String[] args) {
    Search.Options options = Search.Options.of(MOST_RUNS).withAfterFailure(Search.AfterFailure.STOP);
    System.out.println("| Scenario | Aimed | Random | Caught and shrunk within 10 s | Most faults left |");
    System.out.println("|---|--:|--:|--:|--:|");
    try (Search search = new Search(options)) {
      for (Path file : ScenarioFiles.find(Stream.of(args).map(Path::of).toList())) {
        Scenario scenario = ScenarioFiles.read(file);
        // First, so that the searches that are timed find the worker warm.
        int random = median(IntStream.rangeClosed(1, BASE_SEEDS).map(seed -> atRandom(search, scenario, seed)));
        List<ScenarioResult> aimed =
            IntStream.rangeClosed(1, BASE_SEEDS).mapToObj(seed -> search.run(scenario, options.withSeed(seed)))
                .toList();
        System.out.printf(Locale.ROOT, "| `%s` | %s | %s | %d of %d | %d |%n", scenario.name(),
            median(aimed.stream().mapToInt(ScenarioResult::runs)), random,
            aimed.stream().filter(it -> !it.failures().isEmpty() && it.wallTime().compareTo(IN_TIME) <= 0).count(),
            BASE_SEEDS, aimed.stream().flatMap(it -> it.failures().stream())
                .mapToInt(group -> group.failure().plan().faults().size()).max().orElse(0));
      }
    }
  }

  /** Makes the runs of a random search one by one, which leaves out the shrinking. */
  private static int atRandom(Search search, Scenario scenario, long seed) {
    return IntStream.range(0, MOST_RUNS)
        .filter(run -> !search.run(scenario, Plans.draw(scenario, Planner.seedOfRun(seed, run))).failures().isEmpty())
        .findFirst().orElse(MOST_RUNS - 1) + 1;
  }

  /** The upper of the two middle values. */
  private static int median(IntStream values) {
    return values.sorted().toArray()[BASE_SEEDS / 2];
  }
}
