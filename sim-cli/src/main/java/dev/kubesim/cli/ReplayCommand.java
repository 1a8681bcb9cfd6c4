package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.reports.Finding;
import dev.kubesim.reports.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code kubesim replay}. */
@Command(name = "replay", description = "Run a saved failure again, exactly.", sortOptions = false)
final class ReplayCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "A replay file that kubesim run saved.")
  Path file = Path.of("");

  @Mixin
  SharedOptions shared = new SharedOptions();

  @Override
  public Integer call() {
    Replay replay = ReplayFiles.read(file);
    List<Path> classpath = shared.classpath().isEmpty() ? replay.classpath() : shared.classpath();
    ScenarioResult result;
    try (Search search = new Search(Search.Options.of(1).withClasspath(classpath))) {
      result = search.replay(replay.scenario(), replay.plan());
    }
    Finding finding =
        new Finding(result, Map.of(result.traceDigest(), file));
    shared.print(finding);
    if (!(result.verdict() instanceof Verdict.Inconclusive)) {
      shared.text().println(Text.printable(result.traceDigest().equals(replay.traceDigest())
          ? "The trace is identical to the saved one."
          : "The trace differs from the saved one, which broke \"" + replay.check() + "\": the code has changed."
              + " Run the scenario to try other plans."));
    }
    shared.finish(List.of(finding));
    return ExitStatus.of(result.verdict()).code();
  }
}
