package dev.kubesim.reports.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.NotEmpty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReportsProperties {
  static Stream<Arguments> goldenFiles() {
    return Stream.of(Arguments.of("held", Findings.held()), Arguments.of("inconclusive", Findings.inconclusive()),
        Arguments.of("odd-text", Findings.violatedWith("100%s\u001b[2J\nHELD")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("goldenFiles")
  void theConsoleReportIsItsGoldenFile(String name, Finding finding) {
    assertThat(Path.of("src/test/resources", name + ".txt")).hasContent(ConsoleReport.of(finding));
  }

  @Test
  void jsonHasEveryFieldOfTheContractAndNoOther() {
    JsonObject report =
        Json.parseObject(JsonReport.of(List.of(Findings.held(), Findings.violated(), Findings.inconclusive())));

    assertThat(report).isEqualTo(Json.parseObject("""
        {"scenarios": [
          {"name": "scale-up", "verdict": "held", "runs": 200, "check": null, "replayFile": null,
           "traceDigest": "0123456789abcdef"},
          {"name": "scale-up", "verdict": "violated", "runs": 37, "check": "expectations", "replayFile": %s,
           "traceDigest": "0123456789abcdef"},
          {"name": "spins", "verdict": "inconclusive", "runs": 1, "check": null, "replayFile": null,
           "traceDigest": null}]}
        """.formatted(Json.of(Path.of("target/kubesim/scale-up.json").toAbsolutePath().toString()))));
  }

  @Property(tries = 200, seed = "1")
  void usersTextStaysText(@ForAll @NotEmpty String text) {
    Finding finding = Findings.violatedWith(text);

    assertThat(ConsoleReport.of(finding))
        .hasLineCount((int) ConsoleReport.of(Findings.violatedWith("plain")).lines().count())
        .doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
    assertThat(Json.parseObject(JsonReport.of(List.of(finding))).array("scenarios").objects()).singleElement()
        .satisfies(entry -> assertThat(entry.text("name")).isEqualTo(text));
  }

  @Example
  void onTheConsoleAPassTakesTwoLinesAndItsRemarks() {
    assertThat(
        ConsoleReport.brief(Findings.held(), "kubesim").lines().filter(line -> !line.matches(" +(advice|warning): .*")))
        .satisfiesExactly(line -> assertThat(line).startsWith("HELD").endsWith("; faults fired: watchDelay, crash"),
            line -> assertThat(line).isEqualTo("  checks held  expectations, settles"));
  }
}
