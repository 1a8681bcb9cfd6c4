package dev.kubesim.junit.internal;

import dev.kubesim.engine.Exploration;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.replay.Replayed;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.BuildTool;
import dev.kubesim.reports.internal.ConsoleReport;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on workers that all tests share, and fails the test unless they hold. */
public final class Runner {
  /** A project may have the build files of both tools. */
  private static final Path REPLAYS =
      System.getProperty("org.gradle.test.worker") == null ? BuildTool.resultsFolder() : BuildTool.GRADLE.results();

  /** The system property that fixes the number of workers. */
  private static final String JOBS = "kubesim.jobs";

  /** Never closed: a worker ends with the JVM that started it. */
  private static @Nullable Search shared;

  private Runner() {}

  private static Search worker() {
    if (shared == null) {
      shared = new Search(Search.Options.of(1).withJobs(Integer.getInteger(JOBS, Search.Options.AUTOMATIC_JOBS))
          .withClasspath(Prerequisites.classpath()).withJvmOptions(TestJvm.current().coverageOptions()));
    }
    return shared;
  }

  /** The test's, unless the scenario gives its own. */
  private static List<Path> classpathOf(Scenario scenario) {
    return scenario.controllers().stream().allMatch(controller -> controller.classpath().isEmpty())
        ? Prerequisites.classpath()
        : List.of();
  }

  public static synchronized ScenarioResult search(Scenario scenario, Search.Options options) {
    List<Path> classpath = classpathOf(scenario);
    ScenarioResult result = worker().run(scenario, options.withClasspath(classpath));
    Debugging.repeat(scenario, classpath, result, here -> here.run(scenario, options.withClasspath(classpath)));
    System.out.print(requireHeld(scenario, classpath, result));
    return result;
  }

  public static ScenarioResult explore(Scenario scenario, Search.Options options, List<String> accepted) {
    return explore(scenario, options, exploration -> exploration.accepting(accepted));
  }

  static void explore(Path file, int seeds, long seed, List<String> accepted) {
    explore(ScenarioFiles.read(file), Search.Options.of(seeds).withSeed(seed),
        exploration -> exploration.accepting(accepted).acceptingAsIn(file));
  }

  private static synchronized ScenarioResult explore(Scenario scenario, Search.Options options,
      UnaryOperator<Exploration> accepting) {
    Search.Options own = options.withClasspath(classpathOf(scenario));
    ScenarioResult result = accepting.apply(new Exploration(worker())).run(scenario, own);
    Debugging.repeat(own.classpath(), "the runs of " + result.name(),
        here -> accepting.apply(new Exploration(here)).run(scenario, own));
    System.out.print(requireHeld(scenario, own.classpath(), result));
    return result;
  }

  public static synchronized ScenarioResult once(Scenario scenario, Plan plan) {
    ScenarioResult result = worker().run(scenario, plan);
    Debugging.repeat(scenario, Prerequisites.classpath(), result, here -> here.run(scenario, plan));
    requireHeld(scenario, Prerequisites.classpath(), result);
    return result;
  }

  static List<Path> scenarioFiles(String folder) {
    return ScenarioFiles.find(List.of(TestCode.path(folder)));
  }

  static List<Path> files(String folder) {
    return ScenarioFiles.findWithReplays(List.of(TestCode.path(folder)));
  }

  /** A replay file's own class path is that of the machine that saved it, so the test's is used. */
  static synchronized void file(Path file, int seeds, long seed) {
    if (ReplayFiles.isReplay(file)) {
      replay(file, ReplayFiles.read(file), seeds);
    } else {
      search(ScenarioFiles.read(file), Search.Options.of(seeds).withSeed(seed));
    }
  }

  public static synchronized ScenarioResult replay(Path file, Scenario valuesFrom, int seeds) {
    return replay(file, ReplayFiles.read(file, valuesFrom), seeds);
  }

  /** A test that makes few runs of its scenarios still wants its known bugs kept out. */
  private static ScenarioResult replay(Path file, Replay replay, int seeds) {
    Replayed replayed = worker().replay(replay, Math.max(seeds, Search.Options.DEFAULT_REPLAY_RUNS));
    Debugging.repeat(replay.scenario(), Prerequisites.classpath(), replayed.result(), here -> here.replay(replay, 1));
    List<IOException> unsaved = new ArrayList<>();
    System.out.print(requireHeld(Finding.replayed(replayed, file.toAbsolutePath(), Prerequisites.classpath(),
        REPLAYS.toAbsolutePath(), unsaved::add), replayed.account() + "\n", unsaved));
    return replayed.result();
  }

  private static String requireHeld(Scenario scenario, List<Path> classpath, ScenarioResult result) {
    List<IOException> unsaved = new ArrayList<>();
    return requireHeld(Finding.saved(result, scenario, classpath, REPLAYS.toAbsolutePath(), unsaved::add), "", unsaved);
  }

  private static String requireHeld(Finding finding, String remark, List<IOException> unsaved) {
    String report = ConsoleReport.brief(finding, "kubesim") + remark;
    if (finding.result().verdict() instanceof Verdict.Violated violated) {
      try {
        Path replay = finding.replayFile(violated.failure()).orElseThrow(() -> unsaved.get(0));
        report += "Report: " + new Report(List.of(finding), List.of(), "kubesim")
            .writeHtml(REPLAYS.resolve(String.valueOf(replay.getFileName()).replaceFirst("(\\.json)?$", ".html")))
            .toUri() + "\n";
      } catch (IOException e) {
        unsaved.add(e);
      }
    }
    if (!finding.held()) {
      throw new AssertionError(report, unsaved.stream().findFirst().orElse(null));
    }
    return report;
  }
}
