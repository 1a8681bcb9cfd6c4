package dev.kubesim.cli;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.BuildTool;
import dev.kubesim.reports.internal.Text;
import java.nio.file.Path;

/** {@code kubesim tour}: two ordinary searches of a checkout's samples, with a few words around them. */
final class Tour {
  private static final String BROKEN = "bugs/scale-up-over-creates.yaml";
  private static final String FIXED = "examples/scale-up.yaml";
  private static final int RUNS_OF_THE_FIX = 50;

  private Tour() {}

  /** It has held if the broken sample fails and the fixed one holds. */
  static ExitStatus take(Output output) {
    String folder = System.getProperty("kubesim.samples");
    if (folder == null) {
      throw new BadScenarioException(new Origin("tour", 0),
          "the samples are built only in a clone; here, follow docs/getting-started.md in examples/shop-operator");
    }
    Path here = Path.of("").toAbsolutePath();
    Path samples = Path.of(folder).startsWith(here) ? here.relativize(Path.of(folder)) : Path.of(folder);
    Results results = new Results(BuildTool.resultsFolder().resolve("tour"));
    Search.Options options = Search.Options.of(Search.Options.DEFAULT_RUNS).withJvmOptions(Search.Options.SHORT_LIVED)
        .withAfterFailure(Search.AfterFailure.STOP);
    try (Search search = new Search(options)) {
      search.prepare();
      say(output,
          """
              1. A sample operator gives each WebApp its Pods. kubesim runs it unmodified, against a cluster in memory,
                 with other timing and other faults in each run.
              """);
      ShardResult broken = search.run(ScenarioFiles.read(samples.resolve(BROKEN)), options, Shard.WHOLE);
      results.add(broken, Shard.WHOLE, output);
      say(output, "\n2. The fixed operator waits until its cache shows the Pods that it has created.");
      ShardResult fixed =
          search.run(ScenarioFiles.read(samples.resolve(FIXED)), options.withRuns(RUNS_OF_THE_FIX), Shard.WHOLE);
      results.add(fixed, Shard.WHOLE, output);
      results.finish(output);
      say(output,
          """

              3. Open that report to see the failure on a timeline, or paste its replay command. Then try one of these:

                %s
                    The other sample bugs.
                %s init
                    A first scenario for your own operator, when run in its folder. See docs/getting-started.md."""
              .formatted(Text.printable(Text.command(Output.command(), "run", samples.resolve("bugs"))),
                  Text.printable(Text.shellWord(Path.of(folder).resolveSibling("kubesim").toString()))));
      return broken.result().verdict() instanceof Verdict.Violated && fixed.result().verdict() instanceof Verdict.Held
          ? ExitStatus.HELD
          : ExitStatus.INCONCLUSIVE;
    }
  }

  private static void say(Output output, String text) {
    output.text().println(text);
    output.text().flush();
  }
}
