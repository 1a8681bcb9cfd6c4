package dev.kubesim.engine.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.result.Figure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class ScenarioFilesProperties {
  private static final String SAMPLE = ScenarioTexts.HEAD + """
        steps:
          - apply: &a {apiVersion: v1, kind: Pod, metadata: {name: "a"}}
          - scale: {target: webapp/shop, replicas: 5}
          - wait: 1m30s
        always: [{matches: *a}, {count: {kind: Pod, selector: a in (b), atMost: 0x5}}]
      """;

  @Property(tries = 200, seed = "1")
  void aScenarioBuiltInCodeSurvivesAsADocument(@ForAll @Size(max = 4) Map<String, String> env, @ForAll String text,
      @ForAll @LongRange(max = 1L << 54) long nanos, @ForAll Set<FaultKind> faults, @ForAll boolean named,
      @ForAll Set<BuiltinCheck> ignored, @ForAll @IntRange(max = 999) int line) {
    Origin origin = new Origin(text, line);
    JsonObject object = JsonObject.EMPTY.with("apiVersion", "v1").with("kind", "Pod")
        .with("metadata", JsonObject.EMPTY.with("name", "a").with("uid", text)).with(text + "!", new Json.Real(2));
    Controller controller = new Controller("a", new Controller.Main("A"), 1, List.of(text), new TreeMap<>(env),
        new TreeMap<>(), List.of(Path.of("/lib/*")), Optional.empty(), origin);
    Scenario scenario = new Scenario("a/" + text, origin, List.of(), List.of(controller),
        List.of(new Step.Wait(Duration.ofNanos(nanos), origin),
            new Step.Apply(List.of(new Manifest(object, new Origin("other", line + 1))), origin)),
        new Faults(List.copyOf(faults), named), List.of(), List.of(), ignored, List.of("app/a" + nanos), List.of(),
        Cluster.DEFAULT,
        Limits.DEFAULT, List.of(new Fake("f" + nanos, "a.B", "a.C", List.of("a.D#e"), origin)),
        List.of(new Budget(Figure.REQUESTS, "list", "pods", line, origin),
            new Budget(Figure.QUEUE_WAIT, "*", "*", nanos, origin)),
        List.of(new HttpService("api.example.test", "a" + text, List.of(), origin)));
    JsonObject saved = Json.parseObject(ScenarioFiles.toDocument(scenario).toString());
    assertThat(ScenarioFiles.fromDocument(saved, "saved")).isEqualTo(scenario);
  }

  @Property(tries = 1000, seed = "2")
  void aTypoGivesAScenarioOrOneLineOfError(@ForAll @IntRange(max = 9999) int position,
      @ForAll @IntRange(max = 6) int removed,
      @ForAll @StringLength(max = 3) @Chars({' ', '\n', '\t', ':', '-', '{', '}',
          '[', ']', ',', '"', '\'', '&', '*', '!', '|', '?', '%', '#', '\\', '~', '<', '0', '.', 'a'}) String typed)
      throws IOException {
    int start = position % (SAMPLE.length() - removed);
    Path file = Files.createTempFile("scenario", ".yaml");
    try {
      Files.writeString(file, SAMPLE.substring(0, start) + typed + SAMPLE.substring(start + removed));
      Scenario scenario = ScenarioFiles.read(file);
      assertThat(ScenarioFiles.fromDocument(ScenarioFiles.toDocument(scenario), "saved")).isEqualTo(scenario);
    } catch (BadScenarioException e) {
      assertThat(e.getMessage()).startsWith(file + ":").doesNotContain("\n");
    } finally {
      Files.delete(file);
    }
  }
}
