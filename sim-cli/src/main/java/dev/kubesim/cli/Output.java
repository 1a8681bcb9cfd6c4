package dev.kubesim.cli;

import dev.kubesim.reports.internal.ConsoleReport;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.JsonReport;
import java.io.PrintWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What a command prints, for people or as JSON. */
final class Output {
  private static final Pattern VERDICT = Pattern.compile("(?m)^(HELD|FAILED|INCONCLUSIVE)(?= )");

  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Option(names = "--json", description = "Print only JSON on standard output, and the reports on standard error.")
  boolean json;

  /** How the reader starts kubesim. */
  static String command() {
    return System.getProperty("kubesim.command", "kubesim");
  }

  ParameterException misuse(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Where text for people goes. */
  PrintWriter text() {
    return json ? err() : spec.commandLine().getOut();
  }

  void print(Finding finding) {
    // picocli gives colours only on a terminal, and never under NO_COLOR.
    Help.Ansi ansi = spec.commandLine().getColorScheme().ansi();
    text().print(VERDICT.matcher(ConsoleReport.brief(finding, command())).replaceAll(word -> Matcher.quoteReplacement(
        ansi.string("@|bold," + switch (word.group()) {
          case "HELD" -> "green";
          case "FAILED" -> "red";
          default -> "yellow";
        } + " " + word.group() + "|@"))));
    text().flush();
  }

  void finish(List<Finding> findings) {
    if (json) {
      spec.commandLine().getOut().println(JsonReport.of(findings));
    }
  }
}
