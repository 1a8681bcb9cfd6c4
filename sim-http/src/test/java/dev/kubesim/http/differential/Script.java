package dev.kubesim.http.differential;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.internal.patch.MergePatch;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.runtime.Choices;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns seeds into requests about one kind, sends them to one server, and keeps what comes back. */
final class Script {
  private static final List<String> MANAGERS = List.of("one", "two", "three");

  private final JsonObject kind;
  private final String path;
  private final Function<ApiRequest, ApiResponse> server;
  private final Map<String, JsonObject> lastSeen = new HashMap<>();
  private final Normaliser normaliser = new Normaliser();
  private final List<Step> steps = new ArrayList<>();

  /** A request or a watch, and what came of it with the volatile parts taken out. */
  record Step(String request, int code, Json outcome) {}

  Script(JsonObject kind, String namespace, Function<ApiRequest, ApiResponse> server) {
    this.kind = kind;
    this.path = kind.text("path").formatted(namespace);
    this.server = server;
  }

  /** Leaves nothing behind. {@code watch} gives the events of a URI, up to and including those of a last object. */
  List<Step> play(List<Long> seeds, Function<String, Stream<JsonObject>> watch) {
    long start = Metadata.resourceVersion(server.apply(ApiRequest.get(path)).object());
    seeds.forEach(seed -> send(next(Choices.of(seed))));
    Choices choices = Choices.of(seeds.get(0));
    ApiResponse last;
    do {
      last = server.apply(ApiRequest.post(path + "?fieldManager=one",
          manifest("last", choices, false).withPath(JsonObject.EMPTY.with("tier", "web"), "metadata", "labels")));
    } while (!last.isSuccess());
    String uri = path + "?watch=1&resourceVersion=" + start + (choices.chance(0.5) ? "&labelSelector=tier%3Dweb" : "");
    try (Stream<JsonObject> events = watch.apply(uri)) {
      events.takeWhile(event -> !Metadata.name(event.object("object")).equals("last"))
          .forEach(event -> steps.add(new Step("watch " + uri, 0, normaliser.apply(event))));
    }
    return cleanUp();
  }

  /**
   * Applies one object again and again, with a status that is ignored, and then a status with a spec that is ignored.
   * {@code pause} lets a second pass, so that the time of each apply is a new one.
   */
  List<Step> repeat(long seed, Runnable pause) {
    Choices choices = Choices.of(seed);
    for (String subresource : kind.has("status") ? List.of("", "/status") : List.of("")) {
      JsonObject applied = manifest("a", choices, false).withOptional("status",
          kind.has("status") ? Menu.draw(kind.object("status"), choices, false) : null);
      for (int i = 0; i < 3; i++) {
        send(ApiRequest.patch(path + "/a" + subresource + "?fieldManager=one&force=true", ApiRequest.APPLY_PATCH,
            applied));
        pause.run();
      }
    }
    return cleanUp();
  }

  private List<Step> cleanUp() {
    for (String name : List.of("a", "b", "last")) {
      server.apply(ApiRequest.delete(path + "/" + name + "?gracePeriodSeconds=0&propagationPolicy=Background"));
      server.apply(release(path + "/" + name));
    }
    return steps;
  }

  private void send(ApiRequest request) {
    ApiResponse response = server.apply(request);
    JsonObject body = response.object();
    if (body.text("kind").equals(kind.object("object").text("kind"))) {
      lastSeen.put(Metadata.name(body), body);
    } else if (response.code() == 404 || body.text("status").equals("Success")) {
      lastSeen.remove(body.object("details").text("name"));
    }
    steps.add(
        new Step(request.method() + " " + request.uri() + " " + request.headers().getOrDefault("content-type", "") + " "
            + new String(request.body().bytes(), StandardCharsets.UTF_8), response.code(), normaliser.apply(body)));
  }

  private ApiRequest next(Choices choices) {
    String name = choices.chance(0.85) ? "a" : "b";
    String object = path + "/" + name;
    String query = "?fieldManager=" + choices.oneOf(MANAGERS)
        + (choices.chance(0.04) && !kind.flag("allocates") ? "&dryRun=All" : "");
    String force = choices.chance(0.6) ? "&force=true" : "";
    JsonObject seen = lastSeen.get(name);
    int pick = choices.below(20);
    if (seen == null ? pick < 8 : pick == 0 && choices.chance(0.3)) {
      return ApiRequest.post(path + query, manifest(name, choices, false));
    }
    if (seen == null || pick < 7) {
      return ApiRequest.patch(object + query + force, ApiRequest.APPLY_PATCH, manifest(name, choices, false));
    }
    JsonObject identity =
        manifest(name, choices, false).map((key, value) -> key.matches("apiVersion|kind") ? value : null)
            .withPath(Json.of(name), "metadata", "name");
    return switch (pick) {
      case 7, 8 -> ApiRequest.patch(object + query, ApiRequest.MERGE_PATCH, manifest(name, choices, true));
      case 9, 10 -> ApiRequest.patch(object + query, ApiRequest.STRATEGIC_PATCH, manifest(name, choices, true));
      case 11 -> ApiRequest.put(object + query, MergePatch.apply(seen, manifest(name, choices, true)));
      case 12 -> ApiRequest.put(object + query, manifest(name, choices, false));
      case 13 -> ApiRequest.patch(object + query, ApiRequest.JSON_PATCH, jsonPatch(choices));
      case 14, 15 -> {
        if (!kind.has("status")) {
          yield ApiRequest.get(object);
        }
        JsonObject status = identity.with("status", Menu.draw(kind.object("status"), choices, false));
        yield pick == 14
            ? ApiRequest.patch(object + "/status" + query + force, ApiRequest.APPLY_PATCH, status)
            : ApiRequest.patch(object + "/status" + query, ApiRequest.MERGE_PATCH, status);
      }
      case 16 -> kind.flag("scales")
          ? ApiRequest.patch(object + "/scale" + query, ApiRequest.MERGE_PATCH,
              JsonObject.EMPTY.withPath(Json.of(choices.below(3)), "spec", "replicas"))
          : ApiRequest.patch(object + query, ApiRequest.APPLY_PATCH, identity);
      case 17 -> ApiRequest.get(path + choices.oneOf(List.of("", "?labelSelector=tier", "?limit=1")));
      case 18 -> ApiRequest.delete(object + choices.oneOf(List.of("", "", "?propagationPolicy=Foreground",
          "?propagationPolicy=Orphan", "?propagationPolicy=Background", "?gracePeriodSeconds=0")));
      default -> release(object);
    };
  }

  private static ApiRequest release(String object) {
    return ApiRequest.patch(object + "?fieldManager=releaser", ApiRequest.MERGE_PATCH,
        JsonObject.EMPTY.withPath(Json.Null.INSTANCE, "metadata", "finalizers"));
  }

  private static Json jsonPatch(Choices choices) {
    JsonObject operation =
        JsonObject.EMPTY.with("op", choices.oneOf(List.of("add", "add", "replace", "remove", "test", "copy", "move")))
            .with("path",
                choices.oneOf(List.of("/metadata/labels/tier", "/metadata/annotations/note", "/metadata/finalizers/0",
                    "/metadata/finalizers/-")))
            .with("from", "/metadata/labels/team");
    return JsonArray
        .of(operation.with("value", operation.text("path").contains("final") ? "example.com/three" : "web"));
  }

  private JsonObject manifest(String name, Choices choices, boolean nulls) {
    JsonObject drawn = (JsonObject) Menu.draw(kind.object("object"), choices, nulls);
    return drawn.withPath(Json.of(name), "metadata", "name");
  }
}
