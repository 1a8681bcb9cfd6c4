package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Connection;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.User;
import dev.kubesim.apiserver.admission.AdmissionDenied;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.controllers.ControlPlane;
import dev.kubesim.controllers.ControllerContext;
import dev.kubesim.engine.Search;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.fixtures.Stamper;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import dev.kubesim.samples.webapp.WebAppOperator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's YAML is read, and run if it is a whole scenario. Its Java is the text of tests. */
class ManualTest {
  private static List<String> texts(String suffix, String... roots) throws IOException {
    List<String> texts = new ArrayList<>();
    for (String root : roots) {
      try (Stream<Path> tree = Files.walk(Path.of(root))) {
        for (Path file : tree.filter(it -> it.toString().endsWith(suffix)).sorted().toList()) {
          texts.add(Files.readString(file));
        }
      }
    }
    return texts;
  }

  private static List<String> blocks(String language) throws IOException {
    Pattern fenced = Pattern.compile("(?ms)^```" + language + "\n(.*?)^```");
    return texts(".md", "../README.md", "../docs").stream().flatMap(page -> fenced.matcher(page).results())
        .map(found -> found.group(1)).toList();
  }

  static Stream<String> scenarios() throws IOException {
    return blocks("yaml").stream().filter(block -> block.startsWith("apiVersion"));
  }

  static Stream<String> parts() throws IOException {
    return blocks("yaml").stream().filter(block -> !block.startsWith("apiVersion") && !block.startsWith("metadata:"));
  }

  @ParameterizedTest
  @MethodSource("scenarios")
  void aWholeScenarioHoldsForTheSampleOperator(String text) throws IOException {
    Scenario scenario = ScenarioFiles.read(Files.writeString(Path.of("target", "manual.yaml"),
        text.replace("com.example.ShopOperator", WebAppOperator.class.getName()).replaceAll("[\\w-]+\\.yaml",
            "../manifests/$0")));

    assertThat(Samples.report(Samples.SEARCH.run(scenario, Search.Options.of(3)
        .withClasspath(ScenarioFiles.read(Path.of("examples/scale-up.yaml")).controllers().getFirst().classpath()))))
        .startsWith("HELD");
  }

  @ParameterizedTest
  @MethodSource("parts")
  void aPartOfAScenarioIsRead(String text) {
    String part = text.replaceAll("chart-\\d", "manifests/shop-deployment");
    String spec = !part.startsWith("-")
        ? part
        : part.matches("(?s)- (name|cel):.*")
            ? "always:\n" + part
            : "always: [{name: enough-pods, count: {kind: Pod, atLeast: 1}}]\nsteps:\n" + part;

    assertThatCode(Trial.main("Writers").and(spec)::scenario).doesNotThrowAnyException();
  }

  @Test
  void eachPieceOfJavaIsInATest() throws IOException {
    String sources =
        bare(String.join("", texts(".java", "src", "../sim-fabric8/src/test", "../examples/shop-operator/src")));

    assertThat(blocks("java")).isNotEmpty().allSatisfy(block -> assertThat(block.split("\n\n"))
        .allSatisfy(piece -> assertThat(sources.contains(bare(piece))).as(piece).isTrue()));
  }

  private static String bare(String code) {
    return code.replaceAll("\\s", "");
  }

  @Test
  void theKitsControllerStamps() {
    assertThat(new Trial("kit: " + Stamper.class.getName(), "").and("""
        setup: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]
        eventually: [{matches: {kind: ConfigMap, metadata: {name: a}, data: {seen: "yes"}}}]
        """).report(2)).startsWith("HELD");
  }

  @Test
  void aClusterRunsOnALoopAndTakesHooks() {
    long seed = 1;
    EventLoop loop = new EventLoop();
    Choices choices = Choices.of(seed);
    ApiServer server = ApiServer.create(loop, choices.stream("server"));
    ControlPlane.start(server, name -> new ControllerContext(loop, server, choices.stream(name)), Set.of());
    loop.runFor(Duration.ofSeconds(5));
    server.hooks().mutating("team",
        request -> request.object().withPath(Json.of("shop"), "metadata", "labels", "team"));
    server.hooks().validating("check.example.com", request -> {
      throw new AdmissionDenied("closed for the night");
    });
    server.hooks().conversion("widgets.example.com", (widget, apiVersion) -> widget);
    Connection limited = server.as(User.serviceAccount("default", "shop-operator"));

    List<Integer> codes = new ArrayList<>();
    Receiver receiver = new Receiver() {
      @Override
      public void onResponse(ApiResponse response) {
        codes.add(response.code());
      }

      @Override
      public void onFailure(IOException cause) {
        throw new UncheckedIOException(cause);
      }
    };
    server.send(ApiRequest.get("/api/v1/namespaces/default/serviceaccounts/default"), receiver);
    server.send(ApiRequest.post("/api/v1/namespaces", Json.parseObject("{\"metadata\": {\"name\": \"a\"}}")), receiver);
    limited.send(ApiRequest.get("/api/v1/pods"), receiver);
    loop.runFor(Duration.ofSeconds(1));
    assertThat(codes).containsExactly(200, 400, 403);
  }
}
