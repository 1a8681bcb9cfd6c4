package dev.kubesim.benchmarks;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Searches each broken scenario from 20 base seeds, guided and at random, and prints a table in Markdown. */
public final class RunsToFailure {
  private RunsToFailure() {}

  /** The arguments are scenario files or folders, after {@code --seeds N} and {@code --runs N} if those are given. */
  public static void main(String[] args) {
    List<String> rest = new ArrayList<>(List.of(args));
    int seeds = option(rest, "--seeds", 20);
    Search.Options options =
        Search.Options.of(option(rest, "--runs", 2000)).withAfterFailure(Search.AfterFailure.STOP);
    System.out.println("| Scenario | Guided | Found | Random | Found | Gain | Most faults left |");
    System.out.println("|---|--:|--:|--:|--:|--:|--:|");
    try (Search search = new Search(options)) {
      for (Path file : ScenarioFiles.find(rest.stream().map(Path::of).toList())) {
        Scenario scenario = ScenarioFiles.read(file);
        List<ScenarioResult> results = searches(search, scenario, options, seeds);
        Searches guided = Searches.of(results);
        Searches random = Searches.of(searches(search, scenario, options.withStrategy(Search.Strategy.RANDOM), seeds));
        System.out.printf(Locale.ROOT, "| `%s` | %s | %d | %s | %d | %s | %d |%n", scenario.name(),
            guided.runsForEachFind().format("%,.0f"), guided.found(), random.runsForEachFind().format("%,.0f"),
            random.found(), guided.gainOver(random).format("%.1f"),
            results.stream().flatMap(result -> result.failures().stream())
                .mapToInt(group -> group.failure().plan().faults().size()).max().orElse(0));
      }
    }
  }

  /** Takes an option and its value out of the arguments. */
  private static int option(List<String> args, String name, int otherwise) {
    int index = args.indexOf(name);
    if (index < 0) {
      return otherwise;
    }
    if (index + 1 == args.size() || !args.get(index + 1).matches("[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(name + " needs a number above 0");
    }
    args.remove(index);
    return Integer.parseInt(args.remove(index));
  }

  private static List<ScenarioResult> searches(Search search, Scenario scenario, Search.Options options, int seeds) {
    List<ScenarioResult> results = new ArrayList<>();
    for (int seed = 1; seed <= seeds; seed++) {
      results.add(search.run(scenario, options.withSeed(seed)));
    }
    return results;
  }
}
