package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.Failure;
import dev.kubesim.engine.result.Recording;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the reports of real failures hold. */
class ReportFilesTest {
  private static ScenarioResult bug(String name) {
    return Samples.caught(Path.of("./bugs/" + name + ".yaml"));
  }

  private static Recording recordingOf(String name) {
    return bug(name).failures().getFirst().failure().recording();
  }

  @Test
  void everyFileHasTheConsolesAccount(@TempDir Path folder) throws Exception {
    ScenarioResult result = bug("scale-up-over-creates");
    String console = Samples.report(result);

    new Report(List.of(new Finding(result, Map.of())), List.of(), "kubesim").write(folder);

    assertThat(console).contains("Steps that matter", "controller's cache", "API server", "Likely cause: ");
    assertThat(Files.readString(folder.resolve("summary.md"))).contains(console);
    assertThat(DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder()
        .parse(folder.resolve("junit.xml").toFile()).getElementsByTagName("failure").item(0).getTextContent())
        .isEqualTo(console);
    JsonObject failure = Json.parseObject(Files.readString(folder.resolve("results.json"))).array("scenarios").objects()
        .getFirst().array("failures").objects().getFirst();
    assertThat(console).containsSubsequence(failure.array("steps").objects().stream().map(step -> step.text("what"))
        .toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"scale-up-over-creates", "certificate-before-issuer", "failover-bills-twice"})
  void eachStepLeadsToEventsAndEachEventToEarlierOnes(String name) {
    Failure failure = bug(name).failures().getFirst().failure();
    List<Recording.Moment> moments = failure.recording().moments();

    assertThat(failure.recording().steps()).hasSameSizeAs(failure.story())
        .allSatisfy(step -> assertThat(step).isNotEmpty().allMatch(number -> number >= 1 && number <= moments.size()));
    assertThat(moments).allMatch(it -> it.parents().stream().allMatch(parent -> parent.moment() < it.number()));
    assertThat(moments).filteredOn(it -> it.sort() == Recording.Sort.READ && !it.ofTheCluster())
        .allMatch(read -> !read.parents().isEmpty());
  }

  @Test
  void anApplyThatMadeItsObjectIsACreate() {
    assertThat(recordingOf("sequential-job-runs-two").moments())
        .filteredOn(it -> it.line().what().startsWith("PATCH") && it.code() == 201).isNotEmpty()
        .allMatch(it -> it.summary().equals("creates " + it.object()));
  }

  @Test
  void anObjectIsComparedOnlyWithTheCachesThatWatchIt() {
    assertThat(recordingOf("scale-up-over-creates").versions()).extracting(it -> it.kind() + " " + it.watchers())
        .contains("Pod [over-creating-operator-0]", "WebApp [over-creating-operator-0]", "CustomResourceDefinition []");
  }
}
