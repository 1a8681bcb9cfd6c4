package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What the server remembers, in order to do less, changes no answer. A body of bytes is never remembered whole. */
class ShortCutProperties {
  private static String shown(ApiResponse response) {
    return response.code() + " " + response.warnings() + " " + response.object();
  }

  private static ApiResponse post(Api api, String uri, String agent, Body body) {
    return api.server.handle(new ApiRequest("POST", uri, Map.of("user-agent", agent), body));
  }

  @Property(seed = "1", tries = 60)
  void aBodyThatAnotherServerHasReadIsAnsweredAsOnTheFullPath(@ForAll long seed) {
    Random random = new Random(seed);
    Api quick = new Api();
    Api full = new Api();
    Duration pause = Duration.ofSeconds(random.nextInt(2));
    quick.loop.runFor(pause);
    full.loop.runFor(pause);
    String agent = random.nextBoolean() ? "one" : "other";
    String uri = Api.PODS + (random.nextBoolean() ? "" : "?fieldValidation=Strict");
    JsonObject pod = shuffled(quick.manifest(Api.PODS,
        "spec: {containers: [{name: app, image: a" + (random.nextInt(3) == 0 ? ", typo: 1" : "") + "}]}"), random);
    assertThat(shown(post(quick, uri, agent, new Body.Tree(pod))))
        .isEqualTo(shown(post(full, uri, agent, new Body.Bytes(pod.toBytes()))));
  }

  @Property(seed = "1", tries = 40)
  void aStructKeepsTheOrderThatItWasSentInThoughAnEqualOneCameBefore(@ForAll long seed) {
    JsonObject container = shuffled(object("name: app, image: a, workingDir: /w"), new Random(seed));
    Api api = new Api();
    JsonObject pod = api.manifest(Api.PODS, "").withPath(JsonArray.of(container), "spec", "containers");
    assertThat(ok(api.server.handle(ApiRequest.post(Api.PODS, pod))).object("spec").array("containers").objects()
        .get(0).names()).startsWith(container.names().toArray(String[]::new));
  }

  @Example
  void anUnknownFieldIsNamedEachTimeThatItIsSent() {
    for (int i = 0; i < 2; i++) {
      assertThat(new Api().create(Api.PODS, "spec: {containers: [{name: a, image: a, env: [{name: A, typo: 1}]}]}")
          .warnings()).containsExactly("unknown field \"spec.containers[0].env[0].typo\"");
    }
  }

  @Property(seed = "1", tries = 100)
  void partsThatKeepTheirBytesAreWrittenAsTheyWereAtFirst(@ForAll long seed) {
    Random random = new Random(seed);
    List<Json> parts = new ArrayList<>(List.of(Json.of("\"é\n" + "x".repeat(100)), Json.of(7), JsonObject.EMPTY));
    for (int i = 0; i < 12; i++) {
      Json one = parts.get(random.nextInt(parts.size()));
      Json other = parts.get(random.nextInt(parts.size()));
      JsonObject whole = JsonObject.EMPTY.with("a", one).with("b", JsonArray.of(other, one)).with("c", other);
      byte[] bytes = whole.toBytes();
      assertThat(Json.parse(bytes)).isEqualTo(whole);
      assertThat(new String(bytes, StandardCharsets.UTF_8)).isEqualTo(whole.toIndentedString().replaceAll("\\s", ""));
      if (whole.weight() < 4000) {
        parts.add(whole);
      }
    }
  }

  private static JsonObject shuffled(JsonObject object, Random random) {
    List<String> names = new ArrayList<>(object.names());
    Collections.shuffle(names.subList(Math.max(0, names.size() - 3), names.size()), random);
    JsonObject.Builder result = JsonObject.builder();
    names.forEach(name -> result.put(name, object.fields().get(name)));
    return result.build();
  }
}
