package dev.kubesim.reports.internal;

import dev.kubesim.engine.internal.files.WholeFile;
import dev.kubesim.engine.internal.text.Phrases;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that one command found.
 *
 * @param errors a message for each scenario that could not be run, and for shards that are missing
 * @param command how the reader starts kubesim
 */
public record Report(List<Finding> findings, List<String> errors, String command) {
  public static final String HTML_FILE = "index.html";

  /** Writes every format into {@code folder}, each file whole or not at all. */
  public void write(Path folder) throws IOException {
    write(folder.resolve("junit.xml"), JUnitReport.of(this));
    write(folder.resolve("results.json"), ResultsJson.of(this).toIndentedString());
    write(folder.resolve("summary.md"), MarkdownReport.of(this));
    writeHtml(folder.resolve(HTML_FILE));
  }

  public Path writeHtml(Path file) throws IOException {
    return write(file, HtmlReport.of(this));
  }

  private static Path write(Path file, String text) throws IOException {
    return WholeFile.write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** Such as {@code 3 held, 1 violated}. */
  public String tally() {
    Stream<String> verdicts = Stream.of("violated", "inconclusive", "held")
        .map(word -> findings.stream().filter(finding -> finding.verdict().equals(word)).count() + " " + word);
    return Stream.concat(verdicts, Stream.of(Phrases.counted(errors.size(), "error")))
        .filter(part -> !part.startsWith("0 "))
        .collect(Collectors.joining(", "));
  }
}
