package dev.kubesim.engine.scenario;

import static dev.kubesim.engine.scenario.ScenarioTexts.withSpec;
import static dev.kubesim.engine.scenario.ScenarioTexts.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManifestsTest {
  @TempDir
  Path folder;

  private static String configMap(String name) {
    return "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: " + name + "}\n";
  }

  private List<JsonObject> read(String text) {
    write(folder, "m.yaml", text);
    return withSpec(folder, "setup: [m.yaml]").setup().stream().map(Manifest::object).toList();
  }

  @Test
  void setUpPutsNamespacesAndDefinitionsFirst() {
    assertThat(
        read(String.join("---\n", configMap("a"), configMap("b").replace("ConfigMap", "CustomResourceDefinition"),
            configMap("c"), configMap("d").replace("ConfigMap", "Namespace"))))
        .extracting(object -> object.object("metadata").text("name")).containsExactly("b", "d", "a", "c");
  }

  /** The right-hand sides are what kubectl 1.34.3 printed. */
  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      [yes, No, y, N, on, OFF, yEs, "on"]         | [true, false, true, false, true, false, "yEs", "on"]
      [~, Null, ""]                               | [null, null, ""]
      [0644, 0o17, 0x1F, 0X1F, 0b11, -0b11, 089]  | [420, 15, 31, 31, 3, -3, 89]
      [1_000, 0x_1, _1, 1_, 1_0.5, +1, -0]        | [1000, 1, "_1", 1, 10.5, 1, 0]
      [1e3, 1.0, 1.10, .5, 1., -.5, .5e3]         | [1000, 1, 1.1, 0.5, 1, -0.5, 500]
      [1234567e89, 1e400, 9223372036854775808]    | [1.234567e+95, "1e400", 9223372036854776000]
      [12:30, 2001-01-01, 2001-01-01T10:00:00Z]   | ["12:30", "2001-01-01", "2001-01-01T10:00:00Z"]
      [=, <<, !!str 5, !!int "5", !!binary aGk=]  | ["=", "<<", "5", 5, "hi"]
      {1: a, yes: b, 1.50: c, 0x10: d}            | {"1": "a", "true": "b", "1.5": "c", "16": "d"}
      {a: 1, a: 2}                                | {"a": 2}
      [&b {p: 1}, {p: 9, <<: *b}, {<<: *b, p: 9}] | [{"p": 1}, {"p": 1}, {"p": 9}]
      [&b {p: 1, q: 2}, {<<: [{p: 7}, *b]}]       | [{"p": 1, "q": 2}, {"p": 7, "q": 2}]
      """)
  void readsValuesAsKubectlDoes(String yaml, String json) {
    assertThat(read(configMap("a") + "value: " + yaml).getFirst().get("value"))
        .isEqualTo(Json.parse(json.getBytes(StandardCharsets.UTF_8)));
  }

  @Test
  void windowsLineEndsStayOutOfBlocks() {
    assertThat(read((configMap("a") + "text: |\n  one\n  two\n").replace("\n", "\r\n")).getFirst().text("text"))
        .isEqualTo("one\ntwo\n");
  }

  @Test
  void tabsInsideScalarsAreKept() {
    assertThat(read(configMap("a") + "😀: x\t\ntext:\t|\t# c\n  one\t\n  \t\n  \ttwo\n").getFirst().text("text"))
        .isEqualTo("one\t\n\t\n\ttwo\n");
    assertThat(read(configMap("a") + "text: \"a\tb\"\t").getFirst().text("text")).isEqualTo("a\tb");
  }

  @Test
  void theOrderOfKeysChangesNoByte() {
    assertThat(read("metadata: {name: a}\nkind: ConfigMap\napiVersion: v1"))
        .hasToString(read(configMap("a")).toString());
  }

  @Test
  void readsHelmOutputAndLists() {
    List<JsonObject> clean = read(configMap("a") + "---\n" + configMap("b"));
    assertThat(clean).extracting(Metadata::name).containsExactly("a", "b");
    assertThat(read("---\n# Source: off.yaml\n---\n# Source: a.yaml\n" + configMap("a") + "---\n\n" + configMap("b")))
        .isEqualTo(clean);
    assertThat(read("apiVersion: v1\nkind: ConfigMapList\nitems: [{metadata: {name: a}}, {metadata: {name: b}}]"))
        .isEqualTo(clean);
  }

  @Test
  void anExportLosesItsHistory() {
    assertThat(read("""
        apiVersion: v1
        items:
        - apiVersion: v1
          kind: ConfigMap
          metadata:
            annotations:
              kubectl.kubernetes.io/last-applied-configuration: |
                {"apiVersion":"v1"}
            creationTimestamp: "2026-01-01T00:00:00Z"
            generation: 4
            managedFields: [{manager: kubectl}]
            name: a
            resourceVersion: "812"
            uid: 0c1d7c0e-6d0b-4b0e-8a53-0d8f2f6f1a11
        kind: List
        metadata:
          resourceVersion: ""
        """)).isEqualTo(read(configMap("a")));
  }

  @Test
  void readsAFolderInNameOrderWithoutItsSubfolders() {
    write(folder, "all/b.yml", configMap("b"));
    write(folder, "all/a.json", """
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a1"}}
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a2"}}""");
    write(folder, "all/README.md", "Not a manifest.");
    write(folder, "all/more/c.yaml", configMap("c"));
    assertThat(withSpec(folder, "setup: all").setup()).extracting(manifest -> Metadata.name(manifest.object()))
        .containsExactly("a1", "a2", "b");
  }

  @Test
  void aMistakeIsPlacedInTheManifestsOwnFile() {
    String at = folder.resolve("m.yaml").toString();
    assertThatThrownBy(() -> read(configMap("a") + "---\n" + configMap("123")))
        .hasMessage(at + ":7: \"name\" must be a string (put it in quotes), but is 123");
    assertThatThrownBy(() -> read("# c\nkind: Pod")).hasMessage(at + ":2: the document needs \"apiVersion\"");
    assertThatThrownBy(() -> read(configMap("a") + "data: {{ .Values.data }}"))
        .hasMessage(at + ":4: a key must be text; if this is a template, render it first");
    assertThatThrownBy(() -> read(configMap("a") + "size: .inf")).hasMessageContaining(":4: \"size\" must be a finite");
    assertThatThrownBy(() -> read("# nothing")).hasMessageContaining("test.yaml:6").hasMessageEndingWith("no objects");
  }

  @Test
  void refusesInputPastTheLimits() {
    StringBuilder laughs = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      laughs.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertThatThrownBy(() -> read(laughs.toString())).hasMessageContaining("aliases expand past the limit");
    assertThatThrownBy(() -> read("a: &a " + "x".repeat(10_000) + "\nb: [" + "*a,".repeat(1000) + "]"))
        .hasMessageContaining("aliases expand past the limit");
    assertThatThrownBy(() -> read("a: &a [*a]")).hasMessageContaining("an alias contains itself");
    assertThatThrownBy(() -> read("[".repeat(100_000)))
        .hasMessageEndingWith(":1: values are nested more than 100 deep");
    assertThatThrownBy(() -> read("a: b\nc: " + "x".repeat(1_500_000))).hasMessageContaining(":2: the line is longer");
    assertThatThrownBy(() -> read("#\n".repeat(4_200_000))).hasMessageEndingWith("larger than the limit of 8 MiB");
    write(folder, "deep.json", "[".repeat(100_000));
    assertThatThrownBy(() -> withSpec(folder, "setup: deep.json")).hasMessageEndingWith("more than 100 deep");
    for (int i = 0; i < 5; i++) {
      write(folder, "big/" + i + ".json", " ".repeat(7 << 20));
    }
    assertThatThrownBy(() -> withSpec(folder, "setup: big")).hasMessageEndingWith("more than the limit of 32 MiB");
  }
}
