package dev.kubesim.engine.scenario;

import static dev.kubesim.engine.scenario.ScenarioTexts.HEAD;
import static dev.kubesim.engine.scenario.ScenarioTexts.withSpec;
import static dev.kubesim.engine.scenario.ScenarioTexts.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioFilesTest {
  private static final String FULL = """
      apiVersion: kubesim.dev/v1
      kind: Scenario
      metadata: {name: full, labels: {team: shop}, annotations: {example.com/why: because}}
      spec:
        setup: [settings.yaml]
        controllers:
          - main: com.example.ShopOperator
            replicas: 2
            args: [--port, 08080, 1.10]
            env: {ON: yes, EMPTY: }
            properties: {a.b: 0x10}
            classpath: [../classes, lib/*]
          - {reconcilers: [com.example.Outer$HTTPReconciler, com.example.Other]}
          - {builtin: replicaset, name: rs}
        steps:
          - apply: [settings.yaml, {apiVersion: v1, kind: Pod, metadata: {generateName: p-}}]
          - settle: {}
          - scale: {target: webapp/shop, replicas: 5, namespace: prod}
          - patch: {target: webapp/shop, merge: {spec: {image: "shop:2", old: null}}}
          - wait: 1m30.5s
          - restart:
          - delete: configmap/settings
          - delete: {target: configmap/settings, namespace: prod}
        faults: [crash, watchDelay]
        always:
          - {name: bounded, count: {kind: Pod, selector: app=shop, phase: Running, atLeast: 1, atMost: 5}}
        eventually:
          - count: {kind: Pod, namespace: prod, exactly: 5}
          - matches: {kind: WebApp, status: {readyReplicas: 5}}
        ignore: [settles, expectations]
        replicaCounts: [{kind: WebApp, path: .spec.size}]
        cluster: {controllers: false}
        limits: {settle: 30m, chain: 5000}
      """;
  private static final String SETTINGS = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings}\n";

  @TempDir
  Path folder;
  private Path file;

  @BeforeEach
  void writeFiles() {
    write(folder, "my tests/settings.yaml", SETTINGS);
    file = write(folder, "my tests/full.yaml", FULL);
  }

  private Origin line(int line) {
    return new Origin(file.toString(), line);
  }

  private static JsonObject content(Path scenario) {
    return ScenarioFiles.toDocument(ScenarioFiles.read(scenario)).without("origins");
  }

  @Test
  void readsControllers() throws IOException {
    Path real = folder.toRealPath();
    List<Controller> controllers = ScenarioFiles.read(file).controllers();
    assertThat(controllers.getFirst()).isEqualTo(new Controller("shop-operator",
        new Controller.Main("com.example.ShopOperator"), 2, List.of("--port", "08080", "1.10"),
        new TreeMap<>(Map.of("ON", "yes", "EMPTY", "")), new TreeMap<>(Map.of("a.b", "0x10")),
        List.of(real.resolve("classes"), real.resolve("my tests/lib/*")), Optional.empty(), line(7)));
    assertThat(controllers).extracting(Controller::name).containsExactly("shop-operator", "http-reconciler", "rs");
    assertThat(controllers.getLast().program()).isEqualTo(new Controller.Builtin("replicaset"));
  }

  @Test
  void readsSteps() {
    Manifest settings = new Manifest(Json.parseObject("""
        {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "settings"}}"""),
        new Origin(file.resolveSibling("settings.yaml").toString(), 1));
    Manifest pod = new Manifest(Json.parseObject("""
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"generateName": "p-"}}"""), line(16));
    Scenario scenario = ScenarioFiles.read(file);
    assertThat(scenario.setup()).containsExactly(settings);
    assertThat(scenario.steps()).containsExactly(new Step.Apply(List.of(settings, pod), line(16)),
        new Step.Settle(line(17)), new Step.Scale(new Target.Named("webapp", "shop", "prod"), 5, line(18)),
        new Step.Patch(new Target.Named("webapp", "shop", "default"),
            new PatchBody.Merge(Json.parseObject("{\"spec\": {\"image\": \"shop:2\", \"old\": null}}")),
            Optional.empty(), line(19)),
        new Step.Wait(Duration.ofMillis(90_500), line(20)), new Step.Restart(line(21)),
        new Step.Delete(new Target.Named("configmap", "settings", "default"), line(22)),
        new Step.Delete(new Target.Named("configmap", "settings", "prod"), line(23)));
  }

  @Test
  void readsChecksAndSettings() {
    Scenario scenario = ScenarioFiles.read(file);
    assertThat(scenario.always()).containsExactly(new Check.Count(Optional.of("bounded"), "Pod", "default", "app=shop",
        Optional.empty(), Optional.of("Running"), OptionalInt.of(1), OptionalInt.of(5), line(26)));
    assertThat(scenario.eventually()).containsExactly(
        new Check.Count(Optional.empty(), "Pod", "prod", "", Optional.empty(), Optional.empty(), OptionalInt.of(5),
            OptionalInt.of(5), line(28)),
        new Check.Matches(Optional.empty(),
            Json.parseObject("{\"kind\": \"WebApp\", \"status\": {\"readyReplicas\": 5}}"), line(29)));
    assertThat(scenario.faults()).isEqualTo(new Faults(List.of(FaultKind.WATCH_DELAY, FaultKind.CRASH), true));
    assertThat(scenario.ignored()).containsExactly(BuiltinCheck.EXPECTATIONS, BuiltinCheck.SETTLES);
    assertThat(scenario.replicaCounts()).containsExactly(new ReplicaCount("WebApp", List.of("spec", "size"), line(31)));
    assertThat(scenario.cluster().controllers()).isFalse();
    assertThat(scenario.limits()).isEqualTo(new Limits(Duration.ofMinutes(30), 5000));
    assertThat(ScenarioFiles.annotation(file, "example.com/why")).contains("because");
    assertThat(ScenarioFiles.annotation(file, "team")).isEmpty();
  }

  @Test
  void fillsInDefaults() {
    Scenario scenario = withSpec(folder, "steps:");
    assertThat(scenario.steps()).isEmpty();
    assertThat(scenario.faults()).isEqualTo(Faults.DEFAULT_MIX);
    assertThat(scenario.cluster()).isEqualTo(Cluster.DEFAULT);
    assertThat(scenario.limits()).isEqualTo(Limits.DEFAULT);
    assertThat(withSpec(folder, "faults: []").faults()).isEqualTo(new Faults(List.of(), true));
  }

  @Test
  void derivedNamesAvoidEachOtherAndGivenOnes() {
    String text = HEAD.replace("{main: com.example.ShopOperator}",
        "{main: a.Shop}, {main: b.Shop}, {main: c.Other, name: shop}, {main: d.Магазин}");
    assertThat(ScenarioFiles.read(write(folder, "a.yaml", text)).controllers()).extracting(Controller::name)
        .containsExactly("shop-2", "shop-3", "shop", "controller");
  }

  @Test
  void readsFilesAsPeopleSaveThem() throws IOException {
    JsonObject clean = content(file);
    for (String text : List.of("\uFEFF" + FULL, FULL.replace("\n", "\r\n"), FULL.strip(), FULL.replace("\n", " # c\n"),
        "%YAML 1.1\n---\n" + FULL + "...\n", "---\n# nothing\n---\n" + FULL + "---\n", FULL.replace("\n", " \t\n"),
        FULL.replace(": ", ":\t"))) {
      assertThat(content(write(folder, "my tests/saved.yml", text))).as(text).isEqualTo(clean);
    }
    Files.writeString(file, FULL, StandardCharsets.UTF_16);
    assertThat(content(file)).isEqualTo(clean);
    String json = "\uFEFF" + clean.without("faultsNamed").toString().replace("{", "{\r\n\t").replace("/", "\\/");
    assertThat(content(write(folder, "saved.JSON", json))).isEqualTo(clean);
  }

  @Test
  void expandsAnchorsAndPrefersWrittenKeys() {
    Scenario scenario = withSpec(folder, """
        always: [{count: &pods {kind: Pod, atMost: 5}}]
        eventually: [{count: *pods}, {count: {atMost: 3, <<: *pods}}]""");
    assertThat(scenario.eventually()).extracting(check -> ((Check.Count) check).atMost().orElseThrow())
        .containsExactly(5, 3);
  }

  @Test
  void resolvesPathsPastALinkedFolder() throws IOException {
    write(folder, "real/settings.yaml", SETTINGS);
    write(folder, "settings.yaml", SETTINGS.replace("settings", "decoy"));
    write(folder, "real/tests/a.yaml", HEAD + "  setup: ../settings.yaml");
    Path link = Files.createSymbolicLink(folder.resolve("link"), folder.resolve("real/tests"));
    assertThat(ScenarioFiles.read(link.resolve("a.yaml")).setup().getFirst().object().at("metadata", "name"))
        .isEqualTo(Json.of("settings"));
  }

  @Test
  void aDocumentNeedsNoFiles() throws IOException {
    Scenario scenario = ScenarioFiles.read(file);
    String text = ScenarioFiles.toDocument(scenario).toString();
    Files.delete(file.resolveSibling("settings.yaml"));
    assertThat(ScenarioFiles.fromDocument(Json.parseObject(text), "replay.json")).isEqualTo(scenario);
  }

  @Test
  void aBadDocumentIsBlamedInsteadOfItsOrigins() {
    JsonObject document = ScenarioFiles.toDocument(ScenarioFiles.read(file))
        .withPath(JsonArray.of(Json.of("settings.yaml")), "spec", "setup");
    assertThatThrownBy(() -> ScenarioFiles.fromDocument(document, "replay.json"))
        .hasMessage("replay.json: an entry of \"setup\" must be an inline object, but is \"settings.yaml\"");
  }
}
