package dev.kubesim.reports.internal;

import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.runtime.SimulatorBug;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit's XML, with a test for each scenario. A violation is a failure; what proved nothing is an error. */
final class JUnitReport {
  private final XMLStreamWriter xml;
  private final Set<String> names = new HashSet<>();

  private JUnitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static String of(Report report) {
    StringWriter text = new StringWriter();
    try {
      new JUnitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(report);
    } catch (XMLStreamException e) {
      throw new SimulatorBug("cannot write XML into memory", e);
    }
    return text + "\n";
  }

  private void write(Report report) throws XMLStreamException {
    Map<String, Long> counts =
        report.findings().stream().collect(Collectors.groupingBy(Finding::verdict, Collectors.counting()));
    xml.writeStartDocument("UTF-8", "1.0");
    open("testsuite", "name", "kubesim", "tests", "" + (report.findings().size() + report.errors().size()), "failures",
        "" + counts.getOrDefault("violated", 0L), "errors",
        "" + (counts.getOrDefault("inconclusive", 0L) + report.errors().size()),
        "skipped", "0", "time",
        seconds(report.findings().stream().map(it -> it.result().wallTime()).reduce(Duration.ZERO, Duration::plus)));
    for (Finding finding : report.findings()) {
      write(finding, ConsoleReport.of(finding, report.command()));
    }
    for (String error : report.errors()) {
      open("testcase", "classname", "kubesim", "name", error, "time", "0");
      element("", "error", "type", "not run", "message", error);
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.flush();
  }

  private void write(Finding finding, String text) throws XMLStreamException {
    ScenarioResult result = finding.result();
    open("testcase", "classname", "kubesim", "name", distinct(result.name()), "time", seconds(result.wallTime()));
    switch (result.verdict()) {
      case Verdict.Held _ -> element(text, "system-out");
      case Verdict.Inconclusive(String reason, String _) ->
        element(text, "error", "type", "inconclusive", "message", reason);
      case Verdict.Violated(Failure failure) -> {
        element(text, "failure", "type", failure.check(), "message",
            "expected " + failure.expected() + "; found " + failure.found());
        element(
            failure.recording().log().stream().map(line -> Text.printable(line.text()) + "\n")
                .collect(Collectors.joining()),
            "system-out");
      }
    }
    xml.writeEndElement();
  }

  /** Some CI systems show only the first test of a name, which could hide a failure. */
  private String distinct(String name) {
    String candidate = name;
    for (int count = 2; !names.add(candidate); count++) {
      candidate = name + " (" + count + ")";
    }
    return candidate;
  }

  /** {@code attributes} has each name and then its value. */
  private void open(String name, String... attributes) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(name);
    for (int i = 0; i < attributes.length; i += 2) {
      xml.writeAttribute(attributes[i], Text.printable(attributes[i + 1]));
    }
  }

  private void element(String text, String name, String... attributes) throws XMLStreamException {
    open(name, attributes);
    xml.writeCharacters(text);
    xml.writeEndElement();
  }

  private static String seconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).toPlainString();
  }
}
