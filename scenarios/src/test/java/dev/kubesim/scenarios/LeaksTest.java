package dev.kubesim.scenarios;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.engine.Shard;
import dev.kubesim.engine.ShardFile;
import dev.kubesim.engine.ShardResult;
import dev.kubesim.engine.replay.ReplayFiles;
import dev.kubesim.engine.replay.Replayed;
import dev.kubesim.engine.scenario.BadScenarioException;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Report;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every secret value here begins with "made-up". */
class LeaksTest {
  private static final String SCENARIO = """
      apiVersion: kubesim.dev/v1
      kind: Scenario
      metadata: {name: tattler}
      spec:
        setup:
          - {apiVersion: v1, kind: ConfigMap, metadata: {name: wishes}, data: {phrase: made-up-phrase}}
          - {apiVersion: v1, kind: Secret, metadata: {name: login}, data: {key: bWFkZS11cC1rZXk=}}
          - {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
             template: {metadata: {labels: {app: web}},
               spec: {containers: [{name: web, image: web, env: [{name: API_TOKEN, value: made-up-literal}]}]}}}}
        controllers:
          - main: dev.kubesim.fixtures.Tattler
            classpath: [%1$s/test-classes, %1$s/classes, %1$s/lib/josdk-5.2.3/*, %1$s/lib/common/*]
            args: [%2$s, --token, made-up-token, --api-key=made-up-api]
            env: {DB_PASSWORD: %3$s}
            properties: {store.url: "postgres://ann:made-up-url@db/shop"}
        steps:
          - patch: {target: secret/login, merge: {stringData: {key: made-up-patch}}}
        always:
          - {name: obeys, cel: "!configmaps.exists(c, c.metadata.name == 'forbidden')"}
        eventually:
          - cel: "secrets.exists(s, s.data.key == 'bWFkZS11cC1wYXRjaA==')"
        faults: []
      """;

  @TempDir
  Path folder;

  private Path scenario(String mode, String password) throws IOException {
    return Files.writeString(Files.createDirectories(folder.resolve("project/src")).resolve("tattler.yaml"),
        SCENARIO.formatted(Path.of("target").toAbsolutePath(), mode, password));
  }

  /** Saves all that a shard and its merge would, and gives the merge's replay file. */
  private Path searched(Path scenario) throws IOException {
    Path out = folder.resolve("project/out");
    ShardResult found = Samples.SEARCH.run(ScenarioFiles.read(scenario), Samples.options("").withRuns(1), Shard.WHOLE);
    new ShardFile(Shard.WHOLE, List.of(found), List.of()).write(out);
    ShardResult merged = ShardFile.merge(List.of(out)).results().getFirst();
    Finding finding = Finding.saved(merged.result(), merged.scenario(), List.of(), out, Throwable::printStackTrace);
    new Report(List.of(finding), List.of(), "kubesim").write(out);
    assertThat(finding.replayFiles()).as(Samples.report(found.result())).hasSize(1);
    return finding.replayFiles().values().iterator().next();
  }

  private static Replayed replayed(Path file) {
    return Samples.SEARCH.replay(ReplayFiles.read(file), 1);
  }

  @Test
  void noFileHoldsAValueAndTheReplayNeedsNoneThatDoNotMatter() throws IOException {
    Path scenario = scenario("careless", "made-up-password");
    Path replay = searched(scenario);

    assertThat(replay).content().contains("sending Basic", "web-***", "postgres://ann:***@db/shop");
    try (Stream<Path> files = Files.list(replay.getParent())) {
      assertThat(files).hasSizeGreaterThan(5).allSatisfy(file -> assertThat(content(file)).as(file.toString())
          .doesNotContain("made-up", base64("made-u"), base64("ann:made-up-p").substring(8, 16)));
    }
    assertThat(replayed(replay).account()).isEqualTo("The trace is identical to the saved one.");
    Files.delete(scenario);
    assertThat(replayed(replay).account()).contains("identical", "stand-ins");
  }

  @Test
  void aDigestCannotConfirmAGuess() throws IOException {
    assertThat(ReplayFiles.read(searched(scenario("careless", "made-up-one"))).traceDigest())
        .isEqualTo(ReplayFiles.read(searched(Files.writeString(scenario("careless", "made-up-two"),
            Files.readString(scenario("careless", "made-up-two")).replace("-phrase", "-riddle")))).traceDigest());
  }

  @Test
  void aValueThatMattersIsFoundInAMovedCheckoutOrAskedFor() throws IOException {
    Path replay = folder.resolve("project").relativize(searched(scenario("picky", "made-up-password")));
    Path moved = Files.move(folder.resolve("project"), folder.resolve("moved"));
    assertThat(replayed(moved.resolve(replay)).isIdentical()).isTrue();

    Path renamed = Files.move(moved.resolve("src/tattler.yaml"), folder.resolve("renamed.yaml"));
    assertThatThrownBy(() -> ReplayFiles.read(moved.resolve(replay))).isInstanceOf(BadScenarioException.class)
        .hasMessageContainingAll("needs secret values", "tattler.yaml", "--values-from");
    assertThat(Samples.SEARCH.replay(ReplayFiles.read(moved.resolve(replay), renamed), 1).isIdentical()).isTrue();
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(ISO_8859_1));
  }

  private static String content(Path file) throws IOException {
    try (InputStream bytes = Files.newInputStream(file);
        InputStream in = file.toString().endsWith(".shard") ? new GZIPInputStream(bytes) : bytes) {
      return new String(in.readAllBytes(), ISO_8859_1);
    }
  }
}
