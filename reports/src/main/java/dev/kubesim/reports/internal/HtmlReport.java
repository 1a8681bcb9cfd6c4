package dev.kubesim.reports.internal;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Figure;
import dev.kubesim.runtime.SimulatorBug;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One page that needs no network. Users' text is only in its data, which the script shows as text; and its content
 * security policy lets no other script run.
 */
final class HtmlReport {
  private static final List<String> SCRIPTS =
      List.of("dom", "address", "model", "plot", "story", "timeline", "detail", "failure", "overview", "route");

  private HtmlReport() {}

  static String of(Report report) {
    String script =
        SCRIPTS.stream().map(name -> resource(name + ".js")).collect(Collectors.joining("\n", "'use strict';\n", ""));
    return """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy"
              content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-%s'">
        <title>kubesim: %s</title>
        <style>%s</style>
        </head>
        <body>
        <noscript>This report needs JavaScript. The summary.md beside it has the verdicts.</noscript>
        <script type="application/json" id="data">%s</script>
        <script>%s</script>
        </body>
        </html>
        """
        .formatted(sha256(script), report.tally(), resource("report.css"),
            printable(data(report)).toString().replace("<", "\\u003c"), script);
  }

  private static JsonObject data(Report report) {
    JsonObject.Builder words = JsonObject.builder();
    Stream.of(Figure.values())
        .forEach(figure -> words.put(figure.label(), JsonArray.of(Json.of(figure.words()), Json.of(figure.isTime()))));
    return ResultsJson.of(report).with("tally", report.tally()).with("figures", words.build())
        .with("explored", ResultsJson.array(report.findings(),
            finding -> Json.of(String.join("\n", ExplorationText.ofCoverage(finding.result())).strip())))
        .with("recordings", ResultsJson.array(report.findings(), finding -> ResultsJson
            .array(finding.result().failures(), group -> recording(report, finding, group.failure()))));
  }

  private static JsonObject recording(Report report, Finding finding, Failure failure) {
    return RecordingJson.of(failure.recording())
        .with("needs", finding.result().coverage().explored().needsOf(failure).map(ExplorationText::needs).orElse(""))
        .with("command",
            finding.replayFile(failure).map(file -> ConsoleReport.replayCommand(report.command(), file)).orElse(""));
  }

  private static Json printable(Json value) {
    return switch (value) {
      case JsonObject object -> object.map((_, field) -> printable(field));
      case JsonArray list -> list.map(HtmlReport::printable);
      case Json.Text(String text) -> Json.of(Text.printableLines(text));
      default -> value;
    };
  }

  /** A browser reads any line ending as a line feed, and hashes the script so. */
  private static String resource(String name) {
    try (InputStream in =
        Objects.requireNonNull(HtmlReport.class.getResourceAsStream("/dev/kubesim/reports/html/" + name), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String sha256(String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new SimulatorBug("every JDK has SHA-256", e);
    }
  }
}
