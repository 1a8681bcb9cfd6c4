package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hostile input gets a 4xx and changes nothing. The module's tests run in a heap of 256 MB. */
class GuardsTest {
  private final Api api = new Api();

  private void assertRefused(int code, String uri, String contentType, String body) {
    long before = api.server.resourceVersion();
    ApiResponse response = api.send("POST", uri, contentType, body.getBytes(StandardCharsets.ISO_8859_1));
    assertThat(response.code()).as(() -> response.object().text("message")).isEqualTo(code);
    assertThat(api.server.resourceVersion()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/json", "application/yaml"})
  void aHugeOrDeepBodyIsRefused(String type) {
    assertRefused(413, MAPS, type, " ".repeat(3 * 1024 * 1024 + 1));
    assertRefused(400, MAPS, type, "[".repeat(1_000_000));
    assertRefused(400, MAPS, type, "{\"a\":".repeat(500) + 1 + "}".repeat(500));
  }

  @Test
  void anAliasBombIsRefused() {
    String bomb =
        IntStream.range(1, 40).mapToObj(i -> "a%d: &a%d [*a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1))
            .collect(Collectors.joining("", "a0: &a0 [x]\n", ""));
    assertRefused(400, MAPS, "application/yaml", bomb);
  }

  @Test
  void aSmallBodyThatDefaultsToAVastObjectIsRefused() {
    assertRefused(413, PODS, "application/json", "{\"spec\":{\"containers\":[" + "{},".repeat(1_000_000) + "{}]}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "k8s\0\022\377\377\377\377\017", "k8s\0\022\005\012\003\012", "k8s\0\013"})
  void malformedProtobufIsRefused(String body) {
    assertRefused(400, MAPS, "application/vnd.kubernetes.protobuf", body);
  }

  @Test
  void aPatchThatDoublesAnObjectOverAndOverIsRefused() {
    ok(api.create(MAPS, "data: {k: v}"));
    Json doubling = JsonArray
        .copyOf(IntStream.range(0, 60).mapToObj(i -> object("op: copy, from: /data, path: /data/k" + i)).toList());
    assertThat(api.server.handle(ApiRequest.patch(MAPS + "/a", ApiRequest.JSON_PATCH, doubling)).code()).isEqualTo(422);
  }

  static Stream<String> runawayRules() {
    return Stream.of("self.l.all(a, self.l.all(b, self.l.all(c, a + b + c >= 0)))",
        "[self.s]" + ".map(x, x + x)".repeat(25) + "[0] != ''", "[self.l]" + ".map(x, [x, x])".repeat(25) + " != []",
        "self.s.replace('', self.s).replace('', self.s) != ''",
        "self.s.matches(self.s.charAt(0) + '((a{1000}){1000}){1000}')");
  }

  @ParameterizedTest
  @MethodSource("runawayRules")
  void aRunawayRuleIsStopped(String rule) {
    ApiResponse defined = api.define("x-kubernetes-validations: [{rule: \"" + rule + "\"}], "
        + "properties: {s: {type: string}, l: {type: array, items: {type: integer}}}");
    if (!defined.isSuccess()) {
      assertThat(defined.object().text("message")).contains("estimated rule cost exceeds budget");
      return;
    }
    String spec = "spec: {s: " + "a".repeat(10_000) + ", l: [" + "1,".repeat(2000) + "1]}";
    assertRefused(422, WIDGETS, "application/json", api.manifest(WIDGETS, spec).toString());
  }
}
