package dev.kubesim.cli;

import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. */
@Command(name = "kubesim",
    subcommands = {InitCommand.class, RunCommand.class, ExploreCommand.class, ReplayCommand.class, MergeCommand.class,
        ValidateCommand.class, ServeCommand.class},
    footerHeading = "%nTo begin, in an operator's Maven or Gradle project:%n",
    footer = {"  kubesim init", "  kubesim run src/test/scenarios"},
    description = "Runs Kubernetes controllers against a simulated cluster, under faults drawn from a seed.",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {"0:Every check held", "1:A check was violated", "2:Bad input or usage", "3:Inconclusive"})
public final class Main {
  @Option(names = {"-h", "--help"}, usageHelp = true, scope = ScopeType.INHERIT, description = "Show this help.")
  boolean help;

  @Option(names = {"-V", "--version"}, versionHelp = true, description = "Show the version.")
  boolean version;

  @Spec
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  Main() {}

  @Command(description = "Print a JSON Schema of scenario files, for editors.", footerHeading = "%nExample:%n",
      footer = "  kubesim schema > scenario.schema.json")
  void schema() {
    spec.commandLine().getOut().print(ScenarioFiles.schema().toIndentedString());
  }

  @Command(description = "Print a completion script for bash and zsh.", footerHeading = "%nExample:%n",
      footer = "  source <(kubesim completion)")
  void completion() {
    spec.commandLine().getOut().print(AutoComplete.bash(spec.name(), spec.commandLine()));
  }

  @Command(description = "Find a sample operator's bug, replay it, and try its fix. It needs a clone of kubesim.")
  int tour() {
    Output output = new Output();
    output.spec = spec;
    return Tour.take(output).code();
  }

  static String version() {
    return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unpackaged");
  }

  public static void main(String[] args) {
    System.exit(run(new PrintWriter(System.out, true, StandardCharsets.UTF_8),
        new PrintWriter(System.err, true, StandardCharsets.UTF_8), args));
  }

  static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      CommandLine line = new CommandLine(new Main());
      line.getCommandSpec().version("kubesim " + version());
      return line.setOut(out).setErr(err).setExpandAtFiles(false)
          .setParameterExceptionHandler((misuse, _) -> explain(misuse, err))
          .setExecutionExceptionHandler((failure, _, _) -> report(failure, err)).execute(args);
    } catch (Error e) {
      // Left to the JVM, it would exit with 1, which says that a check was violated.
      return report(e, err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int explain(ParameterException misuse, PrintWriter err) {
    CommandLine command = misuse.getCommandLine();
    err.println("error: " + Text.printable(String.valueOf(misuse.getMessage())));
    UnmatchedArgumentException.printSuggestions(misuse, err);
    if (command.getParent() == null) {
      command.usage(err);
    } else {
      err.println("See " + command.getCommandSpec().qualifiedName() + " --help");
    }
    return ExitStatus.BAD_INPUT.code();
  }

  /** The JDK gives some of these no message but the file's name. */
  static String reason(IOException cause) {
    return switch (cause) {
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException file -> file.getFile() + " is not a folder";
      default -> String.valueOf(cause.getMessage());
    };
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
