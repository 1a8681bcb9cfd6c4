package dev.kubesim.engine.internal.fault;

import static dev.kubesim.engine.internal.fault.Bench.MAPS;
import static dev.kubesim.engine.internal.fault.Bench.atOnce;
import static dev.kubesim.engine.internal.fault.Bench.creation;
import static dev.kubesim.engine.internal.fault.Bench.yaml;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.ApiRequest;
import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.builtin.NodeManifest;
import dev.kubesim.engine.internal.trace.Event;
import dev.kubesim.engine.scenario.FaultKind;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterFaultsTest {
  private static final String PODS = "/api/v1/namespaces/default/pods";

  private static JsonObject runPod(Bench bench, String name, String metadata, String restartPolicy) {
    JsonObject pod = bench.step(ApiRequest.post(PODS, yaml("{metadata: {name: " + name + metadata
        + "}, spec: {restartPolicy: " + restartPolicy + ", containers: [{name: web, image: web}]}}")));
    return bench.step(ApiRequest.put(PODS + "/" + name + "/status", pod.with("status", yaml("""
        phase: Running
        conditions: [{type: Ready, status: "True"}]
        containerStatuses: [{name: web, ready: true, state: {running: {startedAt: "2030-01-01T00:00:00Z"}}}]
        """))));
  }

  @ParameterizedTest
  @CsvSource({"OUTAGE, 4", "LONG_OUTAGE, 45", "EXTENDED_OUTAGE, 180"})
  void anOutageBreaksWatchesAndRefusesConnectionsButForgetsNothing(FaultKind kind, int seconds) {
    Bench bench = new Bench(1, atOnce(kind, seconds));
    long version = bench.world.server().resourceVersion();
    Bench.Heard watch = bench.watchFrom(version);

    bench.arm().run(seconds - 1);

    assertThat(watch.words).containsExactly("Connection reset");
    assertThat(bench.send(creation("a")).words).containsExactly("Connection refused");
    bench.step(creation("b"));
    bench.run(1);
    assertThat(bench.watchFrom(version).words).containsExactly("ADDED b");
  }

  @Test
  void aLongOutageNotesEachRequestThatItTurnsAwayOnce() {
    Bench bench = Bench.armedWith(atOnce(FaultKind.LONG_OUTAGE, 45));

    bench.send(creation("a"));
    bench.send(creation("a"));
    bench.watchFrom(1);

    assertThat(bench.told()).hasSize(2).last().asString()
        .startsWith("refuses the connection for op-0's request to create");
  }

  @ParameterizedTest
  @CsvSource({"OUTAGE, 5, 0", "LONG_OUTAGE, 45, 1"})
  void onlyALongOutageOutlastsALeadersRenewDeadline(FaultKind kind, int seconds, int exits) {
    Bench bench = new Bench(2, atOnce(kind, seconds)).arm();

    bench.run(seconds + 30);

    assertThat(bench.events(Event.Ended.class)).hasSize(exits);
  }

  @Test
  void aRestartedServerGives429UntilItsCacheHasFilledAndThen410() {
    Bench bench = new Bench(1, atOnce(FaultKind.SERVER_RESTART, 2));
    long version = bench.world.server().resourceVersion();
    Bench.Heard watch = bench.watchFrom(version);

    bench.arm().run(1);
    bench.step(creation("a"));
    assertThat(watch.words).containsExactly("Connection reset");
    assertThat(bench.send(ApiRequest.get(MAPS)).words).containsExactly("Connection refused");

    bench.run(1);
    for (String cached : List.of("", "?watch=true", "?limit=5&labelSelector=app")) {
      assertThat(bench.send(ApiRequest.get(MAPS + cached)).words).as(cached).containsExactly("429");
    }
    for (String direct : List.of("/a", "?limit=5")) {
      assertThat(bench.send(ApiRequest.get(MAPS + direct)).words).as(direct).containsExactly("200");
    }
    assertThat(bench.send(creation("b")).words).containsExactly("201");

    bench.run(3);
    assertThat(bench.watchFrom(version).words).containsExactly("ERROR 410", "closed");
    assertThat(bench.send(ApiRequest.get(MAPS)).words).containsExactly("200");
  }

  @Test
  void aRecreatedObjectHasItsSpecAndLabelsButANewUidAndNoStatus() {
    Bench bench = new Bench(1, atOnce(FaultKind.RECREATE, 1));
    bench.step(creation("has-no-spec"));
    JsonObject old = runPod(bench, "web", ", labels: {app: shop}", "Always");

    bench.arm().run(0.5);
    assertThat(bench.stored(PODS + "/web")).isEmpty();
    assertThat(bench.injector.isRecreating()).isTrue();
    bench.run(1);

    JsonObject again = bench.stored(PODS + "/web").orElseThrow();
    assertThat(Metadata.uid(again)).isNotEqualTo(Metadata.uid(old));
    assertThat(again.object("spec")).isEqualTo(old.object("spec"));
    assertThat(again.object("metadata").object("labels").text("app")).isEqualTo("shop");
    assertThat(again.object("status").text("phase")).isEqualTo("Pending");
    assertThat(bench.injector.isRecreating()).isFalse();
  }

  @Test
  void anEvictedPodIsFailedWithItsContainersKilledAndOthersAreSpared() {
    Bench bench = new Bench(1, atOnce(FaultKind.POD_FAILURE, 0));
    String owned = ", ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: a, uid: a}]";
    JsonObject bare = runPod(bench, "bare", "", "Always");
    JsonObject job = runPod(bench, "job", owned, "Never");
    runPod(bench, "web", owned, "Always");

    bench.arm().run(1);

    JsonObject status = bench.stored(PODS + "/web").orElseThrow().object("status");
    assertThat(List.of(status.text("phase"), status.text("reason"))).containsExactly("Failed", "Evicted");
    assertThat(status.array("conditions").objects())
        .extracting(it -> it.text("type") + " " + it.text("status") + " " + it.text("reason"))
        .contains("DisruptionTarget True TerminationByKubelet", "Ready False PodFailed");
    assertThat(status.array("containerStatuses").objects().getFirst().object("state").object("terminated")
        .integer("exitCode", 0)).isEqualTo(137);
    assertThat(bench.stored(PODS + "/bare")).contains(bare);
    assertThat(bench.stored(PODS + "/job")).contains(job);
  }

  @Test
  void oneNodeAtATimeFailsAndComesBack() {
    Bench bench = new Bench(1, atOnce(FaultKind.NODE_FAILURE, 90), atOnce(FaultKind.NODE_FAILURE, 200));
    List<String> nodes = List.of("n1", "n2");
    nodes.forEach(name -> bench.step(ApiRequest.post("/api/v1/nodes", yaml("metadata: {name: " + name + "}"))));
    Predicate<String> hasFailed = name -> bench.stored("/api/v1/nodes/" + name).orElseThrow().object("metadata")
        .object("annotations").has(NodeManifest.FAILED_ANNOTATION);

    bench.arm().run(89);
    assertThat(nodes).filteredOn(hasFailed).containsExactly("n1");
    assertThat(bench.world.disturbances().untilNanos()).isGreaterThan(bench.world.nanos());
    bench.run(2);
    assertThat(nodes).noneMatch(hasFailed);
  }
}
