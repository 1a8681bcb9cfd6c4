package dev.kubesim.cli;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.reports.Text;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point. */
@Command(name = "kubesim", subcommands = {RunCommand.class, ReplayCommand.class, ServeCommand.class},
    description = "Runs Kubernetes controllers against a simulated cluster, under faults drawn from a seed.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:Every check held", "1:A check was violated", "2:Bad input or usage", "3:Inconclusive"})
public final class Main {
  @Option(names = {"-h", "--help"}, usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    System.exit(run(new PrintWriter(System.out, true, StandardCharsets.UTF_8),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8), args));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return new CommandLine(new Main()).setOut(out).setErr(err).setExpandAtFiles(false)
          .setExecutionExceptionHandler((failure, _, _) -> report(failure, err)).execute(args);
    } catch (Error e) {
      // Left to the JVM, it would exit with 1, which says that a check was violated.
      return report(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  static int report(Throwable failure, PrintWriter err) {
    if (failure instanceof BadScenarioException bad) {
      err.println("error: " + Text.printable(String.valueOf(bad.getMessage())));
      return ExitStatus.BAD_INPUT.code();
    }
    err.println("error: a bug in kubesim:");
    failure.printStackTrace(err);
    return ExitStatus.INCONCLUSIVE.code();
  }
}
