package dev.kubesim.cli;

import dev.kubesim.reports.ConsoleReport;
import dev.kubesim.reports.Finding;
import dev.kubesim.reports.JsonReport;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that {@code run} and {@code replay} have in common, and the output that they select. */
final class SharedOptions {
  @Spec(Spec.Target.MIXEE)
  @SuppressWarnings("NullAway.Init") // Set by picocli.
  CommandSpec spec;

  @Option(names = {"--classpath", "-cp"}, paramLabel = "CP",
      description = "The controller and its libraries, as for java -cp. It replaces any that the file gives.")
  String classpath = "";

  @Option(names = "--json", description = "Print only JSON on standard output, and the reports on standard error.")
  boolean json;

  List<Path> classpath() {
    // Stripped, since it is often pasted from a file that a build tool wrote.
    return Arrays.stream(classpath.strip().split(File.pathSeparator)).filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry).toAbsolutePath().normalize()).toList();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  /** Where text for people goes. */
  PrintWriter text() {
    return json ? err() : spec.commandLine().getOut();
  }

  void print(Finding finding) {
    text().print(ConsoleReport.of(finding, System.getProperty("kubesim.command", "kubesim")));
    text().flush();
  }

  void finish(List<Finding> findings) {
    if (json) {
      spec.commandLine().getOut().println(JsonReport.of(findings));
    }
  }
}
