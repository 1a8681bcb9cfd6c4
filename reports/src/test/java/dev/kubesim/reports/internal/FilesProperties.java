package dev.kubesim.reports.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

/** The files that a command leaves for CI. */
class FilesProperties {
  private static final Report REPORT =
      new Report(List.of(Findings.held(), Findings.violated(), Findings.inconclusive()),
          List.of("a.yaml:6: unknown key \"eventualy\""), "kubesim");

  @ParameterizedTest
  @ValueSource(strings = {"junit.xml", "results.json", "summary.md"})
  void eachIsItsGoldenFile(String name) throws IOException {
    REPORT.write(Path.of("target", "golden"));

    assertThat(Path.of("target", "golden", name)).hasSameTextualContentAs(Path.of("src/test/resources", name));
  }

  @Test
  void scenariosOfOneNameAreDistinctTests() {
    Finding held = Findings.held();
    assertThat(JUnitReport.of(new Report(List.of(held, held), List.of(), "kubesim")))
        .containsOnlyOnce("name=\"" + held.result().name() + "\"").contains(held.result().name() + " (2)\"");
  }

  @Test
  void aSummaryStopsShortOfAMebibyteAndSaysSo() {
    String page = MarkdownReport.of(new Report(List.of(), Collections.nCopies(600, "\u00e9".repeat(1000)), "kubesim"));
    assertThat(page.getBytes(StandardCharsets.UTF_8).length).isBetween(900_000, 1 << 20);
    assertThat(page).endsWith("see index.html.\n");
  }

  @Provide
  Arbitrary<String> hostile() {
    return Arbitraries.oneOf(Arbitraries.strings().ofMaxLength(3),
        Arbitraries.of("</script>", "<!--", "<b>", "]]>", "&amp;", "```", "|", "\n", "\u001b[2J", "[a](b)", "\"",
            "\ud800", "\uffff"))
        .list().ofMinSize(1).ofMaxSize(6).map(parts -> "a" + String.join("", parts) + "z");
  }

  private static Report reportOf(String text) {
    return new Report(List.of(Findings.violatedWith(text)), List.of(text), "kubesim");
  }

  @Property(tries = 100, seed = "1")
  void textStaysTextInXml(@ForAll("hostile") String text) throws Exception {
    Document xml = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder()
        .parse(new ByteArrayInputStream(JUnitReport.of(reportOf(text)).getBytes(StandardCharsets.UTF_8)));

    assertThat(xml.getElementsByTagName("*").getLength()).isEqualTo(6);
    assertThat(((Element) xml.getElementsByTagName("testcase").item(0)).getAttribute("name"))
        .isEqualTo(Text.printable(text));
    assertThat(xml.getElementsByTagName("system-out").item(0).getTextContent()).contains(Text.printable(text));
  }

  @Property(tries = 100, seed = "1")
  void textStaysTextInMarkdown(@ForAll("hostile") String text) {
    String page = MarkdownReport.of(reportOf(text));
    String fence = page.replaceAll("(?s).*\n(`+)\n$", "$1");

    assertThat(page).hasLineCount((int) MarkdownReport.of(reportOf("plain")).lines().count());
    assertThat(page.split(fence)).hasSize(3).satisfies(parts -> assertThat(parts[0]).doesNotContainPattern("[<\\[`]")
        .matches(table -> table.chars().filter(it -> it == '|').count() == 18));
  }

  @Property(tries = 50, seed = "1")
  void textAddsNoMarkupToThePage(@ForAll("hostile") String text) {
    assertThat(HtmlReport.of(reportOf(text)).split("<")).hasSameSizeAs(HtmlReport.of(reportOf("plain")).split("<"))
        .noneMatch(part -> part.contains("\u001b"));
  }
}
