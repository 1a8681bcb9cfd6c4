package dev.kubesim.engine.scenario;

import static dev.kubesim.engine.scenario.ScenarioTexts.HEAD;
import static dev.kubesim.engine.scenario.ScenarioTexts.write;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioMistakesTest {
  @TempDir
  Path folder;

  private static void assertRefused(Path file, int line, String problem) {
    assertThatExceptionOfType(BadScenarioException.class).isThrownBy(() -> ScenarioFiles.read(file))
        .withMessageStartingWith(new Origin(file.toString(), line) + ": ").withMessageContaining(problem)
        .withMessageNotContaining("\n");
  }

  private void assertRefused(String text, int line, String problem) {
    assertRefused(write(folder, "bad.yaml", text), line, problem);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      eventualy: []                                    | unknown key "eventualy"; the nearest is "eventually"
      controllers: []                                  | repeated key "controllers", first given on line 5
      faults: [watchdelay]                             | unknown fault "watchdelay"; the nearest is "watchDelay"
      faults: crash                                    | "faults" must be a list, but is "crash"
      ignore: [leader]                                 | check "leader"; the nearest is "single-leader"
      setup: [missing.yaml]                            | no such file or folder
      setup: ["a\\0b"]                                 | is not a path
      setup: [{apiVersion: v1, kind: Pod}]             | an entry of "setup" needs "metadata"
      steps: [settle]                                  | must be a verb with its value
      steps: [{settle: {}, wait: 1s}]                  | but has settle and wait
      steps: [{}]                                      | needs exactly one of addNode, alter
      steps: [{aply: a.yaml}]                          | the nearest is "apply"
      steps: [{apply: []}]                             | needs at least one object
      steps: [{apply: }]                               | "apply" needs a value
      steps: [{settle: {for: 1s}}]                     | unknown key "for"; none is allowed here
      steps: [{wait: 30}]                              | must be a duration such as 500ms, 30s, 1m30s or 2h, but is 30
      steps: [{wait: -1s}]                             | must be a duration
      steps: [{wait: 5 minutes}]                       | must be a duration
      steps: [{wait: 99999999999h}]                    | must be at most 8760h
      steps: [{delete: shop}]                          | must be KIND/NAME
      steps: [{scale: {target: a/b}}]                  | "scale" needs "replicas"
      steps: [{scale: {target: a/b, replicas: -1}}]    | "replicas" must be a whole number from 0
      steps: [{scale: {target: a/b, replicas: "5"}}]   | but is "5"
      steps: [{patch: {target: a/b, merge: [1]}}]      | "merge" must be a mapping, but is a list
      steps: [{delete: {target: a/b, namespace: A}}]   | must be a DNS label
      always: [{count: {kind: Pod}}]                   | "count" needs "atLeast", "atMost" or "exactly"
      always: [{count: {kind: Pod, atmost: 1}}]        | the nearest is "atMost"
      always: [{count: {kind: a, atMost: 1, exactly: 1}}]      | "exactly" cannot go with
      always: [{count: {kind: a, atMost: 1, atLeast: 2}}]      | could never hold
      always: [{count: {kind: a, atMost: 1, selector: a=b=c}}] | bad label selector "a=b=c"
      always: [{count: {kind: a, atMost: 1, selector: {a: b}}}] | must be text such as app=shop
      always: [{count: {kind: Pod, atMost: 1, phase: running}}] | the nearest is "Running"
      always: [{matches: {status: {}}}]                | "matches" needs "kind"
      always: [{name: settles, matches: {kind: Pod}}]  | is the name of a built-in check
      replicaCounts: [{kind: a, path: .spec..size}]    | must be field names joined by dots
      cluster: {controllers: none}                     | must be true or false
      limits: {settle: 0s}                             | must be longer than zero
      limits: {chain: 0}                               | must be a whole number from 1
      budgets: {write: 3}                              | the nearest is "writes"
      budgets: {queueWait: 3}                          | must be a duration
      budgets: {requests: {list my pods: 3}}           | must be a verb and a resource
      budgets: {requests: {lst pods: 3}}               | the nearest is "list"
      steps: *nowhere                                  | not valid YAML: found undefined alias; a value that
      steps: "\\UFFFFFFFF"                             | not valid YAML
      "\\e[31m": 1                                     | unknown key "\\u001B[31m"
      """)
  void inTheSpec(String line, String problem) {
    assertRefused(HEAD + "  " + line + "\n", 6, problem);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      []                                       | a scenario needs at least one controller
      [{replicas: 2}]                          | needs exactly one of main, jar, reconcilers, builtin
      [{main: A, builtin: b}]                  | but has main and builtin
      [{main: A, replica: 2}]                  | the nearest is "replicas"
      [{main: A, replicas: 0}]                 | must be a whole number from 1 to 100, but is 0
      [{main: A, name: Shop}]                  | must be a DNS label
      [{main: A, name: a}, {main: B, name: a}] | another controller is already called "a"
      [{main: A, env: {A: [1]}}]               | "A" must be text, but is a list
      [{reconcilers: []}]                      | needs at least one class
      [{builtin: a, env: {A: b}}]              | "env" has no effect with "builtin"
      """)
  void inTheControllers(String controllers, String problem) {
    assertRefused(HEAD.replace("[{main: com.example.ShopOperator}]", controllers), 5, problem);
  }

  @Test
  void inTheHeader() {
    assertRefused(HEAD.replace("/v1", "/v2"), 1, "\"apiVersion\" must be \"kubesim.dev/v1\"");
    assertRefused("apiVersion: v1\nkind: ConfigMap\ndata: {}", 2, "must be \"Scenario\", but is \"ConfigMap\"");
    assertRefused(HEAD.replace("name: test", ""), 3, "\"metadata\" needs \"name\"");
    assertRefused(HEAD.replace("test", "../up"), 3, "no slash");
    assertRefused(HEAD + "---\n" + HEAD, 7, "a second starts here");
    assertRefused("just words", 1, "the document must be a mapping");
  }

  @Test
  void inTheText() throws IOException {
    assertRefused("# nothing\n", 0, "the file holds no scenario");
    assertRefused(HEAD + "\tsteps: []", 6, "TAB");
    assertRefused(HEAD + "  steps: [\n  always: []\n", 8, "from line 6");
    assertRefused(HEAD + "  # \u0007", 6, "U+0007 is not allowed");
    assertRefused(write(folder, "a.json", "{\n\"kind\": 1,\n\"kind\": 2}"), 3, "repeated key \"kind\"");
    assertRefused(write(folder, "a.json", "{\n\"kind\": [\n}"), 3, "not valid JSON");
    assertRefused(write(folder, "a.json", "[NaN]"), 1, "not valid JSON: Non-standard token 'NaN'");
    assertRefused(folder.resolve("missing.yaml"), 0, "no such file");
    assertRefused(Files.writeString(folder.resolve("a.yaml"), HEAD + "# café", StandardCharsets.ISO_8859_1), 0,
        "not UTF-8");
  }

  /** These are picked out of a parser's own messages, which a new release of it may word otherwise. */
  @Test
  void inAParsersWords() {
    assertSays("a.json", "[NaN]", "not valid JSON: Non-standard token 'NaN'");
    assertSays("a.json", "[hunter2]", "not valid JSON: Unrecognized token: was expecting"
        + " (JSON String, Number, Array, Object or token 'null', 'true' or 'false')");
    assertSays("a.json", "// a\n{}",
        "not valid JSON: Unexpected character ('/' (code 47)): maybe a (non-standard) comment?");
    assertSays("a.json", "[}", "not valid JSON: Unexpected close marker '}': expected ']'"
        + " (for Array starting at [line: 1, column: 1])");
    assertSays("a.yaml", "a: *hunter2", "not valid YAML: found undefined alias;"
        + " a value that begins with * or ! needs quotes");
    assertSays("a.yaml", "[".repeat(5000), "values are nested more than 100 deep");
  }

  private void assertSays(String name, String text, String problem) {
    Path file = write(folder, name, text);

    assertThatThrownBy(() -> ScenarioFiles.read(file)).hasMessage(file + ":1: " + problem);
  }
}
