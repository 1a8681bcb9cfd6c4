package dev.kubesim.reports.internal;

import dev.kubesim.engine.internal.text.Phrases;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.FailureGroup;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.SearchCoverage;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.FaultKind;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A result as text: the verdict first, then only what led to it, then one command to paste. */
public final class ConsoleReport {
  private static final int WIDEST_STEP = 200;
  private static final int WIDEST_ALIGNED = 72;
  private static final int MOST_NAMES = 12;
  private static final int MOST_REMARKS = 10;

  private final List<String> lines = new ArrayList<>();
  private final Finding finding;
  private final ScenarioResult result;
  private final String command;

  private ConsoleReport(Finding finding, String command) {
    this.finding = finding;
    this.result = finding.result();
    this.command = command;
  }

  public static String of(Finding finding) {
    return of(finding, "kubesim");
  }

  /** As {@link #of(Finding)}, where {@code command} is how the reader starts kubesim. */
  public static String of(Finding finding, String command) {
    return of(finding, command, ConsoleReport::held);
  }

  /** As {@link #of(Finding, String)}, but a scenario that held takes two lines, and its advice and warnings. */
  public static String brief(Finding finding, String command) {
    return of(finding, command, ConsoleReport::heldInBrief);
  }

  private static String of(Finding finding, String command, Consumer<ConsoleReport> held) {
    ConsoleReport report = new ConsoleReport(finding, command);
    switch (finding.result().verdict()) {
      case Verdict.Held _ -> held.accept(report);
      case Verdict.Violated _ -> finding.result().failures().forEach(report::violated);
      case Verdict.Inconclusive inconclusive -> report.inconclusive(inconclusive);
    }
    report.lines.addAll(ExplorationText.ofCoverage(finding.result()));
    report.remarks("advice", finding.result().coverage().advice());
    report.remarks("warning", finding.result().warnings());
    return report.lines.stream().map(line -> Text.printable(line.replace("\t", "    ")).stripTrailing() + "\n")
        .collect(Collectors.joining());
  }

  private void remarks(String label, Collection<String> remarks) {
    remarks.stream().limit(MOST_REMARKS).forEach(remark -> lines.add("  " + label + ": " + remark));
    if (remarks.size() > MOST_REMARKS) {
      lines.add("  " + label + ": and " + (remarks.size() - MOST_REMARKS) + " more, which the report has");
    }
  }

  private String heldHeading() {
    return String.format(Locale.ROOT, "HELD %s: %s in %.1fs", result.name(), Phrases.counted(result.runs(), "run"),
        result.wallTime().toMillis() / 1000.0);
  }

  private String faultsFired() {
    String faults = result.coverage().fired().stream().map(FaultKind::label).collect(Collectors.joining(", "));
    return faults.isEmpty() ? "none" : faults;
  }

  private void heldInBrief() {
    lines.add(heldHeading() + "; faults fired: " + faultsFired());
    lines.add("  checks held  " + String.join(", ", result.coverage().judged()));
  }

  private void held() {
    lines.add(heldHeading());
    lines.add("  faults fired    " + faultsFired());
    SearchCoverage reach = result.searchCoverage();
    if (reach.behaviours() > 0) {
      lines.add("  covered         "
          + (reach.aimed() == 0 ? "" : Phrases.counted(reach.aimed(), "aimed run") + ", ")
          + Phrases.counted(reach.behaviours(), "behaviour"));
    }
    lines.add("  checks held     " + String.join(", ", result.coverage().judged()));
    if (!result.notApplicable().isEmpty()) {
      lines.add("  not applicable  " + String.join(", ", result.notApplicable()));
    }
  }

  private void inconclusive(Verdict.Inconclusive verdict) {
    lines.add("INCONCLUSIVE " + result.name() + ": " + verdict.reason());
    verdict.details().lines().forEach(line -> lines.add("  " + line));
    if (result.runs() > 0) {
      lines.add("  " + seed(result.seed(), result.runs()) + ".");
    }
  }

  private void violated(FailureGroup group) {
    Failure failure = group.failure();
    if (!lines.isEmpty()) {
      lines.add("");
    }
    lines.add("FAILED " + result.name() + ": check \"" + failure.check() + "\" violated");
    lines.add("  expected  " + Text.withShortNames(failure.expected()));
    lines.add("  found     " + Text.withShortNames(failure.found()));
    lines.addAll(ExplorationText.ofFailure(result, failure));
    failure.details().lines().forEach(line -> lines.add("  " + line));
    lines.add("");
    lines.add("Steps that matter, in virtual time (" + faults(failure) + ")");
    story(failure.story());
    if (failure.staleness() != null) {
      staleness(failure.staleness());
    }
    lines.add("");
    if (failure.hint() != null) {
      lines.add("Likely cause: " + failure.hint().likelyCause());
      lines.add("Usual fix: " + failure.hint().usualFix());
    }
    if (group.count() > 1) {
      lines.add(
          group.count() + " of " + Phrases.counted(result.searchCoverage().counted(), "run") + " failed this way.");
    }
    Optional<Path> file = finding.replayFile(failure);
    lines.add(seed(group.seed(), group.run()) + "; a second run gave an identical trace."
        + (file.isPresent() ? " Replay:" : ""));
    file.ifPresent(saved -> lines.add("  " + replayCommand(command, saved)));
  }

  static String replayCommand(String command, Path file) {
    return Text.command(command, "replay", file);
  }

  private static String faults(Failure failure) {
    long kept = Math.min(failure.plan().faults().size(),
        failure.recording().moments().stream().filter(moment -> moment.sort() == Recording.Sort.FAULT).count());
    if (kept < failure.plannedFaults()) {
      return "shrunk from " + Phrases.counted(failure.plannedFaults(), "fault") + " to " + (kept == 0 ? "none" : kept);
    }
    return kept == 0 ? "no faults" : Phrases.counted(kept, "fault");
  }

  private void story(List<Failure.Line> story) {
    int time = story.stream().mapToInt(line -> seconds(line.time()).length()).max().orElse(1);
    int who = story.stream().mapToInt(line -> line.who().length()).max().orElse(1);
    int what = story.stream().filter(line -> !line.note().isEmpty()).mapToInt(line -> line.what().length())
        .filter(length -> length <= WIDEST_ALIGNED).max().orElse(1);
    for (Failure.Line line : story) {
      String whole = Text.withShortNames(line.what());
      String text = whole.length() <= WIDEST_STEP ? whole : whole.substring(0, WIDEST_STEP - 3) + "...";
      lines
          .add(String.format(Locale.ROOT, "  %" + time + "s  %-" + who + "s  %-" + what + "s  %s", seconds(line.time()),
              line.who(), text, line.note()));
    }
  }

  private void staleness(Failure.Staleness staleness) {
    String title = staleness.kind() + " at " + seconds(staleness.time());
    String row = "%-" + Math.max(title.length(), 20) + "s  %-5s %-6s %s";
    lines.add("");
    lines.add(String.format(Locale.ROOT, row, title, "rv", "count", ""));
    view(row, "  controller's cache", staleness.cache());
    view(row, "  API server", staleness.server());
  }

  private void view(String row, String label, Failure.View view) {
    List<String> names = view.names();
    lines.add(String.format(Locale.ROOT, row, label, view.resourceVersion() == 0 ? "-" : view.resourceVersion(),
        names.size(),
        String.join(" ", names.subList(0, Math.min(names.size(), MOST_NAMES)))
            + (names.size() > MOST_NAMES ? " ..." : "")));
  }

  private String seed(long seed, int run) {
    return "Seed " + Text.seed(seed) + " (run " + run
        + (result.runsAsked() == Integer.MAX_VALUE ? "" : " of " + result.runsAsked()) + ")";
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%d.%03ds", time.toSeconds(), time.toMillisPart());
  }
}
