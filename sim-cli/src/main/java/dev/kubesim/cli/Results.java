package dev.kubesim.cli;

import dev.kubesim.engine.ShardFile;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.reports.Finding;
import dev.kubesim.reports.Report;
import dev.kubesim.reports.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Collects a command's results, and saves them. What cannot be saved costs a warning, and never a verdict. */
final class Results {
  @Option(names = "--out", paramLabel = "DIR",
      description = "Where replay files go, with the reports in its folder \"report\". Default: ${DEFAULT-VALUE}.")
  Path out = Path.of("target", "kubesim");

  private final List<Finding> findings = new ArrayList<>();
  private final List<String> errors = new ArrayList<>();
  private ExitStatus status = ExitStatus.HELD;

  void add(ShardResult found, Output output) {
    ScenarioResult result = found.result();
    output.text().print(findings.isEmpty() ? "" : "\n");
    findings
        .add(Finding.saved(result, found.scenario(), found.classpath(), out, e -> warn("a replay file", e, output)));
    output.print(findings.getLast());
    status = status.or(ExitStatus.of(result.verdict()));
  }

  void fail(String error, ExitStatus exit, Output output) {
    output.err().println("error: " + Text.printable(error));
    errors.add(error);
    status = status.or(exit);
  }

  List<String> errors() {
    return List.copyOf(errors);
  }

  void save(ShardFile shard, Output output) {
    try {
      shard.write(out);
    } catch (IOException e) {
      warn("the shard's file", e, output);
    }
  }

  /** Gives the exit status. */
  int finish(Output output) {
    Report report = new Report(findings, errors, Output.command());
    Path folder = out.resolve("report");
    try {
      report.write(folder);
      if (!findings.isEmpty()) {
        output.text().println("\n" + Text.printable(report.tally() + ". Report: " + folder.resolve(Report.HTML_FILE)));
      }
    } catch (IOException e) {
      warn("the reports", e, output);
    }
    output.finish(findings);
    output.text().flush();
    return status.code();
  }

  private void warn(String what, IOException cause, Output output) {
    output.err().println(Text.printable("warning: cannot save " + what + " in " + out + ": " + Main.reason(cause)));
  }
}
