package dev.kubesim.cli;

import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardFile;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.internal.files.FolderLock;
import dev.kubesim.engine.internal.files.ResultFiles;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Report;
import dev.kubesim.reports.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Collects a command's results, and saves them. What cannot be saved costs a warning, and never a verdict. */
final class Results {
  private static final String REPORTS = "report";

  private final Path out;
  private final List<Finding> findings = new ArrayList<>();
  private final List<Unresolved.Searched> searches = new ArrayList<>();
  private final List<Unresolved.Refused> refusals = new ArrayList<>();
  private ExitStatus status = ExitStatus.HELD;

  Results(Path out) {
    this.out = out;
  }

  void add(ShardResult found, Shard shard, Output output) {
    ScenarioResult result = found.result();
    output.text().print(findings.isEmpty() ? "" : "\n");
    findings
        .add(Finding.saved(result, found.scenario(), found.classpath(), out, e -> warn("a replay file", e, output)));
    searches.add(Unresolved.Searched.of(found, shard, findings.getLast()));
    output.print(findings.getLast());
    status = status.or(ExitStatus.of(result.verdict()));
  }

  /** {@code file} is the scenario's, or empty. */
  void fail(String file, String error, ExitStatus exit, Output output) {
    output.err().println("error: " + Text.printable(error));
    refusals.add(new Unresolved.Refused(file.isEmpty() ? "" : Unresolved.absolute(file), error));
    status = status.or(exit);
  }

  List<String> errors() {
    return refusals.stream().map(Unresolved.Refused::error).toList();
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
    try {
      int earlier = FolderLock.holding(out, () -> writeReports(output));
      if (!findings.isEmpty()) {
        output.text().println("\n" + Text.printable(new Report(findings, errors(), Output.command()).tally()
            + ". Report: " + out.resolve(REPORTS).resolve(Report.HTML_FILE)
            + (earlier == 0 ? "" : " (with " + earlier + " more from earlier commands)")));
      }
    } catch (IOException e) {
      warn("the reports", e, output);
    }
    output.finish(findings);
    output.text().flush();
    return status.code();
  }

  /** Gives how many results of other commands they have. */
  private int writeReports(Output output) throws IOException {
    Path file = out.resolve(".unresolved");
    Unresolved now = new Unresolved(searches, refusals);
    Unresolved earlier = Unresolved.NONE;
    if (Files.exists(file)) {
      try {
        earlier = ResultFiles.read(file, Unresolved.class).despite(now);
      } catch (IOException | BadScenarioException e) {
        output.err().println(Text.printable("warning: the reports leave out what earlier commands found, since " + file
            + " is damaged or of another release; their replay files are still in " + out));
      }
    }
    new Report(Stream.concat(findings.stream(), earlier.searches().stream().map(Unresolved.Searched::finding)).toList(),
        Stream.concat(refusals.stream(), earlier.refusals().stream()).map(Unresolved.Refused::error).toList(),
        Output.command()).write(out.resolve(REPORTS));
    Unresolved all = earlier.plus(now);
    if (all.size() == 0) {
      Files.deleteIfExists(file);
    } else {
      ResultFiles.write(file, all, Unresolved.class);
    }
    return earlier.size();
  }

  private void warn(String what, IOException cause, Output output) {
    output.err().println(Text.printable("warning: cannot save " + what + " in " + out + ": " + Main.reason(cause)));
  }
}
