package dev.kubesim.cli;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.replay.Replayed;
import dev.kubesim.engine.result.Snapshot;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.http.internal.HttpCluster;
import dev.kubesim.reports.internal.BuildTool;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code kubesim replay}. */
@Command(name = "replay", description = "Run a saved failure again, exactly.", sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {"  kubesim replay target/kubesim/scale-up-8f3a21c7-521b.json", "  kubesim replay FILE --debug",
        "  kubesim replay FILE --until 120 --serve --kubeconfig frozen.kubeconfig"})
final class ReplayCommand implements Callable<Integer> {
  private static final int HIGHEST_PORT = 65_535;

  @Parameters(paramLabel = "FILE", description = "A replay file that kubesim run saved.")
  Path file = Path.of("");

  @Mixin
  ClassPathOption classpath = new ClassPathOption();

  @Mixin
  Output output = new Output();

  @Option(names = "--runs", paramLabel = "N",
      description = "If the saved plan now holds, try plans around it, up to this many runs in all. "
          + "Default: ${DEFAULT-VALUE}.")
  int runs = Search.Options.DEFAULT_REPLAY_RUNS;

  @Option(names = "--out", paramLabel = "DIR",
      description = "Where the replay file of such a plan goes, if it fails. Default: ${DEFAULT-VALUE}.")
  Path out = BuildTool.resultsFolder();

  @Option(names = "--values-from", paramLabel = "FILE",
      description = "The scenario or the manifests that hold the secret values which the replay file withholds. "
          + "Default: the files that it was made from.")
  @Nullable
  Path valuesFrom;

  @Option(names = "--debug", description = "Wait for a Java debugger, and make the run once under it.")
  boolean debug;

  @Option(names = "--debug-port", paramLabel = "N",
      description = "The loopback port for --debug. Default: ${DEFAULT-VALUE}.")
  int debugPort = 5005;

  @Option(names = "--until", paramLabel = "EVENT",
      description = "Stop at the event with this number, as the report and the file count them.")
  @Nullable
  Integer until;

  @Option(names = "--serve", description = "Then serve the cluster as it was, with no controllers, until stopped.")
  boolean serve;

  @Option(names = "--kubeconfig", paramLabel = "FILE",
      description = "Where --serve writes a kubeconfig. Default: ${DEFAULT-VALUE}.")
  Path kubeconfig = BuildTool.resultsFolder().resolve("kubeconfig");

  @Override
  public Integer call() throws InterruptedException {
    if (until != null && until < 1) {
      throw output.misuse("--until takes the number of an event, counted from 1");
    }
    if (debugPort < 1 || debugPort > HIGHEST_PORT) {
      throw output.misuse("--debug-port must be from 1 to " + HIGHEST_PORT);
    }
    if (runs < 1) {
      throw output.misuse("--runs must be at least 1");
    }
    Replay replay = valuesFrom == null ? ReplayFiles.read(file) : ReplayFiles.read(file, valuesFrom);
    Plan plan = replay.plan();
    Search.Options options = Search.Options.of(1).withJvmOptions(Search.Options.SHORT_LIVED)
        .withClasspath(classpath.of(replay, file));
    int status = ExitStatus.HELD.code();
    Snapshot still;
    try (Search search = new Search(options)) {
      if (until == null) {
        Replayed replayed = search.replay(replay, runs);
        status = report(replayed, options);
        plan = replayed.plan();
        if (!debug && !serve) {
          return status;
        }
      }
      still = look(search, replay.scenario(), plan);
      if (debug) {
        debug(options, replay.scenario(), plan, still);
      }
    } catch (IllegalStateException e) {
      output.err()
          .println("error: the run did not get that far: " + Text.printableLines(String.valueOf(e.getMessage())));
      return ExitStatus.INCONCLUSIVE.code();
    }
    return serve ? serve(still) : status;
  }

  private int report(Replayed replayed, Search.Options options) {
    Finding finding = Finding.replayed(replayed, file, options.classpath(), out, e -> output.err()
        .println(Text.printable("warning: cannot save a replay file in " + out + ": " + Main.reason(e))));
    output.print(finding);
    output.text().println(Text.printable(replayed.account()));
    output.finish(List.of(finding));
    return ExitStatus.of(replayed.result().verdict()).code();
  }

  private Snapshot look(Search search, Scenario scenario, Plan plan) {
    Snapshot still = search.look(scenario, plan, Objects.requireNonNullElse(until, 0));
    if (until != null) {
      int reached = still.last().isEmpty() ? 0 : still.last().getLast().number();
      if (reached < until) {
        throw new BadScenarioException(new Origin(file.toString(), 0),
            "there is no event " + until + "; the run has " + reached);
      }
      still.last().forEach(
          moment -> output.text().println(Text.printable("#" + moment.number() + "  " + moment.line().text())));
      output.text().println("Stopped at event " + until + ", with the cluster at rv " + still.resourceVersion() + ".");
    }
    return still;
  }

  /** Time in a run is virtual, so a breakpoint changes nothing. Only the watchdog goes by the wall clock. */
  private void debug(Search.Options options, Scenario scenario, Plan plan, Snapshot expected) {
    String address = "127.0.0.1:" + debugPort;
    try (Search search = new Search(options.withWatchdog(Duration.ofDays(365))
        .withJvmOptions(List.of("-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=" + address)))) {
      // A worker that waits for its debugger cannot notice that this JVM has gone.
      Interruption.during(search::stop, () -> {
        search.prepare();
        output.err().println("Waiting for a debugger to attach to " + address);
        Snapshot debugged = search.look(scenario, plan, Objects.requireNonNullElse(until, 0));
        output.text().println(debugged.traceDigest().equals(expected.traceDigest())
            ? "The run under the debugger was identical."
            : "The run under the debugger went differently. Did the debugger set a value, or call a method?");
        return ExitStatus.HELD.code();
      });
    }
  }

  private int serve(Snapshot still) throws InterruptedException {
    return ServeCommand.untilStopped(output.err(), still.clock(), HttpCluster.Options.writing(kubeconfig).withSetup(
        (_, _, server) -> server.restore(still.objects().stream().map(Json::parseObject).toList(),
            still.resourceVersion())));
  }
}
