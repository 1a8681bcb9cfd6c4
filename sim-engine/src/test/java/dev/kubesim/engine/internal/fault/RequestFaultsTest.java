package dev.kubesim.engine.internal.fault;

import static dev.kubesim.engine.internal.fault.Bench.MAPS;
import static dev.kubesim.engine.internal.fault.Bench.atFirst;
import static dev.kubesim.engine.internal.fault.Bench.creation;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.internal.network.Interference;
import dev.kubesim.engine.internal.trace.Actor;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.scenario.FaultKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestFaultsTest {
  @ParameterizedTest
  @CsvSource({"THROTTLE, 0, 429", "SERVER_ERROR, 0, 500", "TIMEOUT, 4, 504", "DENIAL, 0, 403", "HANG, 60, 504"})
  void aRefusedWriteHasNoEffectAndTheNextLands(FaultKind kind, int seconds, String code) {
    Bench bench = Bench.armedWith(atFirst(kind, seconds));

    Bench.Heard refused = bench.send(creation("a"));
    bench.run(seconds);

    assertThat(refused.words).containsExactly(code);
    assertThat(refused.times.getFirst().toSeconds()).isEqualTo(seconds);
    assertThat(bench.stored(MAPS + "/a")).isEmpty();
    assertThat(bench.send(creation("a")).words).containsExactly("201");
    assertThat(bench.told()).singleElement().asString().contains("op-0's request to create");
  }

  @Test
  void aThrottledRequestIsToldHowLongToWait() {
    JsonObject status = Bench.armedWith(atFirst(FaultKind.THROTTLE, 0)).send(ApiRequest.get(MAPS)).body;

    assertThat(status.object("details").integer("retryAfterSeconds", 0)).isEqualTo(1);
  }

  @Test
  void aDenialSparesReadsAndEvents() {
    Bench bench = Bench.armedWith(atFirst(FaultKind.DENIAL, 0));
    JsonObject event = Bench.yaml("{metadata: {name: e}, involvedObject: {namespace: default}}");

    assertThat(bench.send(ApiRequest.get(MAPS)).words).containsExactly("200");
    assertThat(bench.send(ApiRequest.post("/api/v1/namespaces/default/events", event)).words).containsExactly("201");
    assertThat(bench.send(creation("a")).body.text("message")).contains("denied the request");
  }

  @Test
  void aWriteWhoseReplyIsLostHasTakenEffect() {
    Bench bench = Bench.armedWith(atFirst(FaultKind.LOST_REPLY, 0));

    assertThat(bench.send(creation("a")).words).containsExactly("Connection reset");
    assertThat(bench.stored(MAPS + "/a")).isPresent();
  }

  @Test
  void aWriteWhoseReplyIsLateTakesEffectAtOnce() {
    Bench bench = Bench.armedWith(atFirst(FaultKind.LATE_REPLY, 15));

    Bench.Heard heard = bench.send(creation("a"));
    assertThat(bench.stored(MAPS + "/a")).isPresent();
    bench.run(15);

    assertThat(heard.words).containsExactly("201");
    assertThat(heard.times.getFirst().toSeconds()).isEqualTo(15);
  }

  @Test
  void aRivalChangesOnlyTheVersionAndAtMostTwice() {
    Bench bench = new Bench(1, new Fault.Conflict(Bench.nth(1)), new Fault.Conflict(Bench.nth(2)),
        new Fault.Conflict(Bench.nth(3))).arm();
    JsonObject first = bench.step(creation("a"));
    List<String> codes = new ArrayList<>();

    for (int i = 0; i < 3; i++) {
      JsonObject read = bench.stored(MAPS + "/a").orElseThrow();
      assertThat(read.withPath(Json.of(Long.toString(Metadata.resourceVersion(first))), "metadata", "resourceVersion"))
          .isEqualTo(first);
      codes.addAll(bench.send(ApiRequest.put(MAPS + "/a", read.withPath(Json.of("b"), "data", "a"))).words);
    }

    assertThat(codes).containsExactly("409", "409", "200");
  }

  /** What a service or a fake makes of each fate needs a JVM process, and is tested with one. */
  @ParameterizedTest
  @CsvSource({"FAKE_DELAY, 3, ANSWERED", "FAKE_ERROR, 0, FAILS_BEFORE", "FAKE_LOST_REPLY, 0, FAILS_AFTER"})
  void aCallFaultDecidesTheFateOfOneCallAndOfNoRequest(FaultKind kind, int seconds, Interference.CallOutcome outcome) {
    Bench bench = Bench.armedWith(atFirst(kind, seconds));
    Actor caller = bench.process().actor();

    assertThat(bench.send(creation("a")).words).containsExactly("201");
    assertThat(bench.injector.fateOfCall(caller, "Buckets.create"))
        .isEqualTo(new Interference.CallFate(outcome, Duration.ofSeconds(seconds)));
    assertThat(bench.injector.fateOfCall(caller, "Buckets.create")).isEqualTo(Interference.CallFate.USUAL);
  }

  @Test
  void nothingStrikesOnceFaultsHaveHealed() {
    Bench bench = new Bench(1, atFirst(FaultKind.SERVER_ERROR, 0), Bench.atOnce(FaultKind.OUTAGE, 5)).arm();

    bench.injector.heal();

    assertThat(bench.send(creation("a")).words).containsExactly("201");
    assertThat(bench.told()).isEmpty();
  }
}
