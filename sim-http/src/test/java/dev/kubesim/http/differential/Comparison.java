package dev.kubesim.http.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.ApiResponse;
import dev.kubesim.apiserver.ApiServer;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.Receiver;
import dev.kubesim.apiserver.WatchEvent;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.http.Client;
import dev.kubesim.runtime.Choices;
import dev.kubesim.runtime.EventLoop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plays the same scripts to a real server and to kubesim. */
final class Comparison {
  private static final int ATTEMPTS = 5;

  private final Client real;
  private final String namespace = "differential-" + Long.toString(System.currentTimeMillis(), 36);

  /** Both transcripts of one script. */
  record Outcome(List<Script.Step> real, List<Script.Step> simulated) {
    /** Where they first differ, or -1. */
    int firstDifference() {
      int shared = Math.min(real.size(), simulated.size());
      return IntStream.range(0, shared)
          .filter(i -> real.get(i).code() != simulated.get(i).code()
              || !real.get(i).outcome().equals(simulated.get(i).outcome()))
          .findFirst().orElse(real.size() == simulated.size() ? -1 : shared - 1);
    }

    /** The real server may draw by chance a node port that it has given out before, and then numbers fewer. */
    boolean differsOnlyInNodePorts() {
      int step = firstDifference();
      return step >= 0 && withoutNodePorts(real.get(step)).equals(withoutNodePorts(simulated.get(step)));
    }

    private static String withoutNodePorts(Script.Step step) {
      return step.code() + step.outcome().toString().replaceAll("odePort\":\"<\\d+>\"", "");
    }
  }

  Comparison(Client real) {
    this.real = real;
    prepare(real::send, namespace);
    // The real server takes a moment to serve a new CRD, and then holds its creates for five seconds more.
    LockSupport.parkNanos(Duration.ofSeconds(6).toNanos());
  }

  private static void prepare(Function<ApiRequest, ApiResponse> server, String namespace) {
    assertThat(server
        .apply(ApiRequest.post("/api/v1/namespaces", JsonObject.EMPTY.withPath(Json.of(namespace), "metadata", "name")))
        .code()).isEqualTo(201);
    JsonObject definition = Menu.ALL.object("definition");
    assertThat(server.apply(ApiRequest.patch("/apis/apiextensions.k8s.io/v1/customresourcedefinitions/"
        + Metadata.name(definition) + "?fieldManager=differential", ApiRequest.APPLY_PATCH, definition)).code())
        .isIn(200, 201);
  }

  /**
   * The order of managers, and whether some applies make a revision, depend on the second. kubesim's clock stands still
   * here, so a difference counts only if the real server's did too. Empty if it never did.
   */
  Optional<Outcome> play(JsonObject kind, List<Long> seeds) {
    ApiServer server = ApiServer.create(new EventLoop(), Choices.of(1));
    prepare(server::handle, namespace);
    List<Script.Step> simulated = new Script(kind, namespace, server::handle).play(seeds, uri -> events(server, uri));
    boolean hasDrawnAgain = false;
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
      long second = Instant.now().getEpochSecond();
      long[] lastWrite = {second};
      Outcome outcome = new Outcome(new Script(kind, namespace, real::send).play(seeds, uri -> {
        lastWrite[0] = Instant.now().getEpochSecond();
        return real.watch(uri);
      }), simulated);
      if (!hasDrawnAgain && outcome.differsOnlyInNodePorts()) {
        hasDrawnAgain = true;
      } else if (outcome.firstDifference() < 0 || lastWrite[0] == second) {
        return Optional.of(outcome);
      }
      if (attempt > 1) {
        LockSupport.parkNanos(1_000_000_000L - Instant.now().getNano());
      }
    }
    return Optional.empty();
  }

  /** Each seed has a namespace of its own, so that many can wait at once. */
  Outcome repeat(JsonObject kind, long seed) {
    String own = namespace + "-" + seed;
    prepare(real::send, own);
    EventLoop loop = new EventLoop();
    ApiServer server = ApiServer.create(loop, Choices.of(1));
    prepare(server::handle, own);
    Duration pause = Duration.ofMillis(1010);
    return new Outcome(
        new Script(kind, own, real::send).repeat(seed, () -> LockSupport.parkNanos(pause.toNanos())),
        new Script(kind, own, server::handle).repeat(seed, () -> loop.runFor(pause)));
  }

  private static Stream<JsonObject> events(ApiServer server, String uri) {
    List<JsonObject> events = new ArrayList<>();
    server.send(ApiRequest.get(uri), new Receiver() {
      @Override
      public void onResponse(ApiResponse response) {
        events.add(response.object());
      }

      @Override
      public void onFailure(IOException cause) {
        throw new UncheckedIOException(cause);
      }

      @Override
      public void onEvent(WatchEvent event) {
        events.add((JsonObject) Json.parse(event.toBytes()));
      }
    }).cancel();
    return events.stream();
  }
}
