package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each command that gets as far as a run starts a JVM, so most are given several scenarios. */
class RunAndReplayTest extends CommandTests {
  @Test
  void aViolationIsSavedAndReplayed() throws IOException {
    scenario("a-holds", BUILTIN, TWO_PODS);
    scenario("b-breaks", BUILTIN, TWO_PODS, ONE_POD);
    scenario("c-idles", BUILTIN);

    Printed run = kubesim("run", folder, "--runs", 2, "--json", "--out", folder.resolve("out"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).hasLineCount(1);
    assertThat(Json.parseObject(run.out()).fields()).containsOnlyKeys("scenarios");
    List<JsonObject> entries = Json.parseObject(run.out()).array("scenarios").objects();
    assertThat(entries).allSatisfy(entry -> assertThat(entry.fields()).containsOnlyKeys("name", "verdict", "runs",
        "check", "replayFile", "traceDigest")).map(entry -> entry.text("verdict"))
        .containsExactly("held", "violated", "inconclusive");

    assertThat(folder.resolve("out/report").toFile().list()).containsOnly("index.html", "results.json", "junit.xml",
        "summary.md");

    Files.delete(folder.resolve("b-breaks.yaml"));
    Printed replay = kubesim("replay", entries.get(1).text("replayFile"));

    assertThat(replay.status()).isEqualTo(1);
    assertThat(replay.out()).startsWith("FAILED b-breaks: check \"one-pod\"")
        .contains("The trace is identical to the saved one.");
  }

  @Test
  void holdingExitsWithZeroAndProvingNothingWithThree() throws IOException {
    Printed held = kubesim("run", scenario("holds", BUILTIN, TWO_PODS), "--runs", 1);

    assertThat(held.status()).isZero();
    assertThat(held.out()).startsWith("HELD holds: 1 run in ");
    assertThat(held.err()).isEmpty();
    assertThat(kubesim("run", scenario("idles", BUILTIN), "--runs", 1).status()).isEqualTo(3);
  }

  @Test
  void aFolderThatCannotBeWrittenCostsOnlyTheFiles() throws IOException {
    Path file = scenario("breaks", BUILTIN, TWO_PODS, ONE_POD);

    Printed run = kubesim("run", file, "--out", file.resolve("out"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).startsWith("FAILED breaks").containsPattern("Seed \\p{XDigit}{8}").doesNotContain("Replay:");
    assertThat(run.err().lines()).satisfiesExactly(
        line -> assertThat(line).isEqualTo("breaks: found a run that breaks \"one-pod\"; shrinking it"),
        line -> assertThat(line).isEqualTo("  expected  at most 1 Pods"),
        line -> assertThat(line).startsWith("  found     2 at "),
        line -> assertThat(line).startsWith("warning: cannot save a replay file in " + file.resolve("out")),
        line -> assertThat(line).startsWith("warning: cannot save the reports in " + file.resolve("out")));
  }

  @Test
  void mistakesThatOnlyARunCanFindAreEachNamed() throws IOException {
    scenario("a", "controllers: [{main: com.example.Missing}]");
    scenario("b", "controllers: [{builtin: replicaste}]");
    scenario("c", BUILTIN, "setup: [{apiVersion: v1, kind: ConfigMap, metadata: {name: Not_A_Name}}]");
    scenario("d", BUILTIN, "steps: [{apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dta: {}}}]");
    scenario("e", BUILTIN, "steps: [{apply: {apiVersion: example.com/v1, kind: WebApp, metadata: {name: a}}}]");
    scenario("f", BUILTIN, "steps: [{delete: configmap/absent}]");
    scenario("g", BUILTIN, TWO_PODS, "always: [{count: {kind: Pdo, atMost: 1}}]");
    scenario("h", BUILTIN, TWO_PODS, "eventually: [{count: {kind: Pdo, exactly: 0}}]");

    Printed run = kubesim("run", folder, "--runs", 1);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err().lines()).satisfiesExactly(
        line -> assertThat(line).contains("a.yaml:5: ", "com.example.Missing is not on the class path"),
        line -> assertThat(line).contains("b.yaml:5: ", "no built-in controller \"replicaste\""),
        line -> assertThat(line).contains("c.yaml:6: ", "refused", "Not_A_Name"),
        line -> assertThat(line).contains("d.yaml:6: ", "refused", "dta"),
        line -> assertThat(line).contains("e.yaml:6: ", "no kind WebApp"),
        line -> assertThat(line).contains("f.yaml:6: ", "configmap/absent does not exist"),
        line -> assertThat(line).contains("g.yaml:7: ", "Pdo"), line -> assertThat(line).contains("h.yaml:7: ", "Pdo"));
  }

  @Test
  void aMalformedScenarioStopsAllBeforeAnyRuns() throws IOException {
    scenario("a", BUILTIN, TWO_PODS);
    scenario("b", BUILTIN, "eventualy: []");

    assertRefused(kubesim("run", folder), "b.yaml:6: unknown key \"eventualy\"");
  }

  @Test
  void aFileThatIsNoReplayIsRefused() throws IOException {
    Path damaged = Files.writeString(folder.resolve("cut.json"), "{\n\"kind\": \"Replay\",\n\"plan\": {");

    assertRefused(kubesim("replay", damaged), "cut.json:3: ");
    assertRefused(kubesim("replay", scenario("a", BUILTIN)), "a.yaml:1: this is not a replay file");
    assertRefused(kubesim("replay", folder.resolve("absent.json")), "absent.json: no such file");
    assertRefused(kubesim("replay", folder), "cannot be read");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "walk", "run . --runs 0", "run . --jobs 0", "run . --seed x", "run . --shard 5/4",
      "run . --shard 2", "replay", "replay a.json --until 0", "merge"})
  void wrongUsageExitsWithTwo(String command) {
    Printed output = kubesim((Object[]) command.split(" "));

    assertThat(output.status()).isEqualTo(2);
    assertThat(output.err()).isNotEmpty().doesNotContain("\tat ");
  }
}
