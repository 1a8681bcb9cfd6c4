package dev.kubesim.reports.internal;

import dev.kubesim.engine.result.ScenarioResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table of verdicts, and the console's text for whatever did not simply hold. */
final class MarkdownReport {
  private MarkdownReport() {}

  static String of(Report report) {
    StringBuilder page = new StringBuilder("## kubesim: " + report.tally() + "\n\n");
    page.append("| Scenario | Verdict | Runs | Broken checks | Advice |\n|---|---|--:|---|--:|\n");
    for (Finding finding : report.findings()) {
      ScenarioResult result = finding.result();
      page.append(
          Stream.of(plain(result.name()), finding.held() ? "held" : "**" + finding.verdict() + "**", "" + result.runs(),
              result.failures().stream().map(group -> plain(group.failure().check())).collect(Collectors.joining(", ")),
              "" + result.coverage().advice().size()).collect(Collectors.joining(" | ", "| ", " |\n")));
    }
    report.errors().forEach(error -> page.append("\n**Error:** ").append(plain(error)).append('\n'));
    for (Finding finding : report.findings()) {
      if (!finding.held() || !finding.result().coverage().advice().isEmpty()
          || !finding.result().warnings().isEmpty()) {
        page.append(fenced(ConsoleReport.of(finding, report.command())));
      }
    }
    return page.toString();
  }

  /** A character reference is never markup, in a table or out of one. */
  private static String plain(String text) {
    return Pattern.compile("[\\p{Punct}&&[^-,./]]").matcher(Text.printable(text))
        .replaceAll(found -> "&#" + (int) found.group().charAt(0) + ";");
  }

  private static String fenced(String text) {
    int longest =
        Pattern.compile("`+").matcher(text).results().mapToInt(found -> found.group().length()).max().orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    return "\n" + fence + "text\n" + text + fence + "\n";
  }
}
