package dev.kubesim.apiserver;

import static dev.kubesim.apiserver.Api.MAPS;
import static dev.kubesim.apiserver.Api.PODS;
import static dev.kubesim.apiserver.Api.SERVICES;
import static dev.kubesim.apiserver.Api.WIDGETS;
import static dev.kubesim.apiserver.Api.object;
import static dev.kubesim.apiserver.Api.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Cancellable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** A server that starts from another's set-up cannot be told from one that has made its own. */
class StoredSetUpProperties {
  private static final String JOBS = "/apis/batch/v1/namespaces/default/jobs";
  private static final ResourceType MAP = new ResourceType("", "v1", "ConfigMap", "configmaps", true);

  /** The first few can be stored, and are drawn more often. */
  private static final List<Function<Api, ApiResponse>> ACTS = List.of(
      api -> api.create(MAPS, "metadata: {name: a, labels: {app: a}}, data: {a: b}"),
      api -> api.apply(MAPS, "one", "data: {c: d}"),
      api -> api.merge(MAPS + "/a", "data: {a: other}, typo: 1"),
      api -> api.define("properties: {size: {type: integer, default: 1}}"),
      api -> api.server.handle(ApiRequest.patch(WIDGETS + "/a?fieldManager=one", ApiRequest.APPLY_PATCH,
          object("apiVersion: example.com/v1, kind: Widget, metadata: {name: a, labels: {}}, spec: {}"))),
      api -> api.create(PODS, "spec: {" + Api.CONTAINERS + "}"),
      api -> api.create(MAPS, "data: {a: b}, metadata: {name: a, labels: {app: other}}"),
      api -> api.create(MAPS + "?dryRun=All", "metadata: {name: dry}"),
      api -> api.create(MAPS, "metadata: {name: null, generateName: a-}"),
      api -> api.create(SERVICES, "spec: {ports: [{port: 80}]}"),
      api -> api.create(JOBS, "spec: {template: {spec: {restartPolicy: Never, " + Api.CONTAINERS + "}}}"),
      api -> api.delete(MAPS + "/a"),
      api -> api.delete(PODS + "/a"),
      api -> api.server.handle(ApiRequest.put(MAPS + "/a", api.get(MAPS + "/a").object().with("data", object("x: z")))),
      api -> api.merge(WIDGETS.replace("v1", "v2") + "/a", "spec: {size: 2}"),
      api -> {
        api.server.rewrite(MAP, new ObjectKey("default", "a"));
        return api.get(MAPS);
      },
      api -> {
        api.server.admitServiceAccounts();
        return api.get(PODS);
      },
      api -> {
        api.loop.runFor(Duration.ofSeconds(1));
        return api.get(PODS);
      },
      api -> {
        Cancellable hook = api.server.hooks().mutating("seen",
            request -> request.object().withPath(Json.of("yes"), "metadata", "annotations", "seen"));
        ApiResponse response = api.apply(MAPS, "one", "data: {c: d}");
        hook.cancel();
        return response;
      });
  private static final int STORABLE = 6;

  private static int draw(Random random) {
    return random.nextInt(random.nextInt(4) == 0 ? ACTS.size() : STORABLE);
  }

  /** Every answer and revision, in order. */
  private static List<String> play(Api api, List<Integer> acts) {
    List<String> seen = new ArrayList<>();
    api.server.onRevision(revision -> seen.add(revision.toString()));
    for (int act : acts) {
      ApiResponse response = ACTS.get(act).apply(api);
      seen.add(response.code() + " " + response.warnings() + " " + response.object());
    }
    return seen;
  }

  /** Its set-up has ended, in the same second. */
  private static Api late(long seed) {
    Api api = new Api(seed);
    api.loop.runFor(Duration.ofNanos(1));
    return api;
  }

  @Property(seed = "1", tries = 400)
  void everyAnswerAndRevisionIsAsOnTheFullPath(@ForAll long seed) {
    Random random = new Random(seed);
    List<Integer> acts = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      acts.add(draw(random));
    }
    play(new Api(seed), acts);
    for (int server = 1; server <= 2; server++) {
      assertThat(play(new Api(seed + server), acts)).isEqualTo(play(late(seed + server), acts));
      acts.set(random.nextInt(acts.size()), random.nextInt(ACTS.size()));
    }
  }

  @Example
  void aLaterServerTakesTheObjectThatAnEarlierOneMadeAndGivesItItsOwnUid() {
    JsonObject first = createHeavyMap(new Api(1));
    JsonObject second = createHeavyMap(new Api(2));

    assertThat(second.get("data")).isSameAs(first.get("data"));
    assertThat(Metadata.uid(second)).isNotEqualTo(Metadata.uid(first));
    assertThat(createHeavyMap(late(2))).isEqualTo(second).extracting(it -> it.get("data"))
        .isNotSameAs(first.get("data"));
  }

  private static JsonObject createHeavyMap(Api api) {
    return ok(api.send("POST", MAPS, "application/json",
        api.manifest(MAPS, "data: {a: " + "x".repeat(20_000) + "}").toBytes()));
  }

  @Example
  void aWriteThatDemandsTheUidOfAnEarlierServersObjectIsRefused() {
    Api first = new Api(1);
    ApiRequest update = ApiRequest.put(MAPS + "/a", ok(first.create(MAPS, "")).with("data", object("a: b")));
    ok(first.server.handle(update));
    Api second = new Api(2);
    ok(second.create(MAPS, ""));

    assertThat(second.server.handle(update).code()).isEqualTo(409);
  }

  @Example
  void aSenderMayUseItsHeadersAgainForAnotherWrite() {
    Map<String, String> headers = new HashMap<>();
    for (String agent : List.of("one", "other")) {
      headers.put("user-agent", agent);
      Api api = new Api();
      Body body = new Body.Tree(api.manifest(MAPS, "data: {a: b}"));

      assertThat(Api.owners(ok(api.server.handle(new ApiRequest("POST", MAPS, headers, body)))))
          .containsOnlyKeys(agent);
    }
  }

  @Example
  void aRestoredObjectIsInTheWayOfAStoredOne() {
    JsonObject made = ok(new Api(1).create(MAPS, ""));
    Api second = new Api(2);
    second.server.restore(List.of(made), 1);

    assertThat(second.create(MAPS, "").code()).isEqualTo(409);
  }
}
