package dev.kubesim.reports.internal;

import dev.kubesim.engine.result.ScenarioResult;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table of verdicts, and the console's text for whatever did not simply hold. */
final class MarkdownReport {
  /** GitHub drops a job's summary of over 1 MiB whole. */
  private static final int MOST_BYTES = 1_000_000;

  private MarkdownReport() {}

  static String of(Report report) {
    List<String> parts = new ArrayList<>(List.of("## kubesim: " + report.tally() + "\n\n"));
    parts.add("| Scenario | Verdict | Runs | Broken checks | Advice |\n|---|---|--:|---|--:|\n");
    for (Finding finding : report.findings()) {
      ScenarioResult result = finding.result();
      parts.add(
          Stream.of(plain(result.name()), finding.held() ? "held" : "**" + finding.verdict() + "**", "" + result.runs(),
              result.failures().stream().map(group -> plain(group.failure().check())).collect(Collectors.joining(", ")),
              "" + result.coverage().advice().size()).collect(Collectors.joining(" | ", "| ", " |\n")));
    }
    report.errors().forEach(error -> parts.add("\n**Error:** " + plain(error) + "\n"));
    for (Finding finding : report.findings()) {
      if (!finding.held() || !finding.result().coverage().advice().isEmpty()
          || !finding.result().warnings().isEmpty()) {
        parts.add(fenced(ConsoleReport.of(finding, report.command())));
      }
    }
    return fitted(parts);
  }

  private static String fitted(List<String> parts) {
    StringBuilder page = new StringBuilder();
    long bytes = 0;
    for (String part : parts) {
      bytes += part.getBytes(StandardCharsets.UTF_8).length;
      if (bytes > MOST_BYTES) {
        return page + "\nThe rest is too long for a summary: see " + Report.HTML_FILE + ".\n";
      }
      page.append(part);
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
