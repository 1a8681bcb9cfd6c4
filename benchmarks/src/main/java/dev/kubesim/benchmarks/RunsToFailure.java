package dev.kubesim.benchmarks;

import dev.kubesim.engine.internal.jvm.JvmHost;
import dev.kubesim.engine.internal.search.Attempt;
import dev.kubesim.engine.internal.search.Explorer;
import dev.kubesim.engine.internal.search.Investigation;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Counts the runs that it takes to break each scenario, guided and by chance, and prints a table in Markdown. The runs
 * are those of a search, but no failure is confirmed or shrunk, which would take longer than finding it.
 */
public final class RunsToFailure {
  private final Scenario scenario;
  private final Investigation investigation;

  private RunsToFailure(Scenario scenario) {
    this.scenario = scenario;
    this.investigation = new Investigation(scenario, JvmHost.factory(scenario, List.of()));
  }

  /** The arguments are scenario files or folders, after {@code --seeds N} and {@code --runs N} if those are given. */
  public static void main(String[] args) {
    List<String> rest = new ArrayList<>(List.of(args));
    int seeds = option(rest, "--seeds", 20);
    int mostRuns = option(rest, "--runs", 3000);
    System.out.println("| Scenario | Guided | Seeds that found it | Chance | Random runs that failed | Gain |");
    System.out.println("|---|--:|--:|--:|--:|--:|");
    List<Searches.Outcome> allGuided = new ArrayList<>();
    List<Chance> allRandom = new ArrayList<>();
    for (Path file : ScenarioFiles.find(rest.stream().map(Path::of).toList())) {
      RunsToFailure subject = new RunsToFailure(ScenarioFiles.read(file));
      List<Searches.Outcome> guided = new ArrayList<>();
      for (int seed = 1; seed <= seeds; seed++) {
        guided.add(subject.guided(seed, mostRuns));
      }
      Chance chance = subject.random(seeds, mostRuns);
      print("`" + subject.scenario.name() + "`", new Searches(guided), chance);
      allGuided.addAll(guided);
      allRandom.add(chance);
    }
    print("Together", new Searches(allGuided), Chance.sum(allRandom));
  }

  private static void print(String name, Searches guided, Chance chance) {
    Estimate own = guided.runsForEachFind();
    Estimate random = chance.runsForEachFind();
    System.out.printf(Locale.ROOT, "| %s | %s | %d of %d | %s | %d of %,d | %s |%n", name, own.format(), guided.found(),
        guided.outcomes().size(), random.format(), chance.failed(), chance.runs(), random.over(own).format());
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

  private Searches.Outcome guided(long seed, int mostRuns) {
    for (int first = 0; first < mostRuns; first += Explorer.RUNS_PER_BLOCK) {
      Explorer explorer = new Explorer(scenario, seed, true);
      for (int run = first; run < Math.min(mostRuns, first + Explorer.RUNS_PER_BLOCK); run++) {
        if (fails(explorer, run)) {
          return new Searches.Outcome(run + 1, true);
        }
      }
    }
    return new Searches.Outcome(mostRuns, false);
  }

  /** Random runs are independent, so one long search tells as much as many short ones. */
  private Chance random(int enoughFailures, int mostRuns) {
    Explorer explorer = new Explorer(scenario, 0, false);
    int runs = 0;
    int failed = 0;
    while (runs < mostRuns && failed < enoughFailures) {
      failed += fails(explorer, runs++) ? 1 : 0;
    }
    return new Chance(runs, failed);
  }

  private boolean fails(Explorer explorer, int run) {
    Explorer.Pick pick = explorer.pick(run);
    Attempt attempt = investigation.judge(pick.plan(), _ -> new Verdict.Held());
    if (attempt.result().verdict() instanceof Verdict.Inconclusive unknown) {
      throw new IllegalStateException("a run of " + scenario.name() + " was inconclusive: " + unknown.reason());
    }
    explorer.learn(pick, attempt.course());
    return !attempt.group().isEmpty();
  }
}
