package dev.kubesim.engine.scenario;

import static dev.kubesim.engine.scenario.ScenarioTexts.HEAD;
import static dev.kubesim.engine.scenario.ScenarioTexts.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FindScenariosTest {
  @TempDir
  Path folder;

  @Test
  void findsOnlyScenariosEachOnceAndInOrder() throws IOException {
    Path last = write(folder, "z.yml", HEAD);
    Path first = write(folder, "a/deep/one.yaml", HEAD);
    Path second = write(folder, "b.json", "{\"apiVersion\": \"kubesim.dev/v1\", \"kind\": \"Scenario\"}");
    write(folder, ".git/x.yaml", HEAD);
    write(folder, "a/target/x.yaml", HEAD);
    write(folder, "notes.txt", HEAD);
    write(folder, "pod.yaml", "apiVersion: v1\nkind: Pod");
    write(folder, "theirs.yaml", "apiVersion: example.com/v1\nkind: Scenario\nspec: {}");
    write(folder, "chart.yaml", "{{- if .Values.on }}\nkind: Pod\n{{- end }}");
    String replay = "{\"apiVersion\": \"kubesim.dev/v1\", \"kind\": \"Replay\", \"scenario\": {\"kind\": \"Scenario\"";
    write(folder, "replay.json", replay + "}}");
    write(folder, "cut-replay.json", replay);
    Files.createSymbolicLink(folder.resolve("a/loop"), folder);
    assertThat(ScenarioFiles.find(List.of(folder, last))).containsExactly(first, second, last);
  }

  @Test
  void keepsMalformedScenarios() {
    for (String text : List.of(HEAD + "  steps: [", HEAD.replace("Scenario", "Senario"), HEAD.replace("kind", "Kind"),
        HEAD.replace("kubesim.dev", "kubsim.dev"), HEAD.replace("apiVersion", "apiversion"),
        HEAD.substring(HEAD.indexOf("metadata")), "kind: Pod\n---\n" + HEAD, "-\n" + HEAD.indent(2))) {
      Path file = write(folder, "a.yaml", text);
      assertThat(ScenarioFiles.find(List.of(folder))).as(text).containsExactly(file);
      assertThatThrownBy(() -> ScenarioFiles.read(file)).isInstanceOf(BadScenarioException.class);
    }
  }

  @Test
  void aFileThatIsNotUtf8IsNotPassedOver() throws IOException {
    Path file = Files.writeString(folder.resolve("a.yaml"), HEAD + "  steps: [", StandardCharsets.UTF_16);
    assertThat(ScenarioFiles.find(List.of(folder))).containsExactly(file);

    Files.writeString(file, "# café\n" + HEAD, StandardCharsets.ISO_8859_1);
    assertThatThrownBy(() -> ScenarioFiles.find(List.of(folder))).hasMessageContainingAll("a.yaml", "save it as UTF-8");
  }

  @Test
  void takesWhatIsNamedEvenIfASearchWouldNot() {
    Path built = write(folder, "target/a.yaml", HEAD);
    Path odd = write(folder, "scenario.txt", HEAD);
    assertThat(ScenarioFiles.find(List.of(odd, folder.resolve("target")))).containsExactly(odd, built);
  }

  @Test
  void findingNothingIsAnError() {
    assertThatThrownBy(() -> ScenarioFiles.find(List.of(folder)))
        .hasMessageStartingWith(folder + ": found no scenario");
    assertThatThrownBy(() -> ScenarioFiles.find(List.of(write(folder, "a.yaml", HEAD), folder.resolve("b"))))
        .hasMessage(folder.resolve("b") + ": no such file or folder");
  }
}
