package dev.kubesim.scenarios;

import static dev.kubesim.junit.Checks.count;
import static dev.kubesim.junit.Checks.matches;
import static dev.kubesim.junit.Checks.ownedPods;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.engine.ClusterView;
import dev.kubesim.engine.Fakes;
import dev.kubesim.engine.scenario.BuiltinCheck;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Origin;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.junit.SimExplore;
import dev.kubesim.junit.SimTest;
import dev.kubesim.junit.Simulation;
import dev.kubesim.samples.bucket.BucketApi;
import dev.kubesim.samples.bucket.BucketReconciler;
import dev.kubesim.samples.bucket.FakeBuckets;
import dev.kubesim.samples.greeting.Greeting;
import dev.kubesim.samples.greeting.GreetingReconciler;
import dev.kubesim.samples.webapp.OverCreatingOperator;
import dev.kubesim.samples.webapp.WebAppOperator;
import io.fabric8.kubernetes.api.model.Pod;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Scenarios written in Java, as a user's tests would have them. */
class JavaApiTest {
  private static final String GREETING = "manifests/greeting-crd.yaml";

  @SimTest(seeds = 10)
  void neverOvershoots(Simulation sim) {
    sim.main(WebAppOperator.class).setup("manifests/webapp-crd.yaml").apply("manifests/shop.yaml")
        .faults(FaultKind.WATCH_DELAY, FaultKind.CRASH)
        .always(ownedPods("shop").atMost(5)).eventually(ownedPods("shop").exactly(5)).run();
  }

  @SimTest(seeds = 10)
  void assertsOnTypedObjectsAndOnRequests(Simulation sim) {
    String who = "cluster";
    sim.controller(GreetingReconciler::new).setup(GREETING).apply("manifests/hello.yaml")
        .patch("greeting/hello", "{spec: {who: " + who + "}}")
        .always(cluster -> assertThat(cluster.requests()).noneMatch(request -> request.verb().equals("delete")))
        .eventually(cluster -> assertThat(cluster.get(Greeting.class, "hello").getStatus().message()).endsWith(who))
        .run();
  }

  @SimTest(seeds = 2)
  void staysWithinItsBudgetThroughAnUpgrade(Simulation sim) {
    sim.main(WebAppOperator.class).with(controller -> controller.name("shop").env("LOG_LEVEL", "debug"))
        .setup("manifests/webapp-crd.yaml").faults().apply("manifests/shop.yaml").settle()
        .replaceController(next -> next.env("LOG_LEVEL", "info"))
        .budgets(most -> most.requests("create", "pods", 5).timeToConverge(Duration.ofMinutes(2))).run();
  }

  @SimExplore(value = "examples/scale-up.yaml", seeds = 4)
  void nothingGoesWrong() {}

  @SimTest(seeds = 16)
  void anExplorationFailsWithItsFindings(Simulation sim) {
    sim.main(OverCreatingOperator.class).setup("manifests/webapp-crd.yaml").apply("manifests/shop.yaml");

    assertThatThrownBy(sim::explore).hasMessageContainingAll("check \"expectations\" violated", "  name ");
  }

  @Test
  void theTypedBuildersSayWhatAFileWould() {
    Scenario typed = Simulation.named("a").jar("shop.jar")
        .with(controller -> controller.replicas(2).env("A", "1").property("b", "2").serviceAccount("shop"))
        .with(controller -> controller.envFromSecret("C", "keys", "c").envFromField("POD", "metadata.name"))
        .replaceController(next -> next.jar("next.jar").args("v2")).expectFresh("a/b").expectServed("a/b")
        .restartAtRest()
        .budgets(most -> most.writes(3).requests("list", "pods", 2).requests("*", "secrets", 0).requests(9))
        .scenario();
    Scenario written = Simulation.named("a").jar("shop.jar").with("""
        {replicas: 2, properties: {b: 2}, serviceAccount: shop, env: {A: 1,
         C: {valueFrom: {secretKeyRef: {name: keys, key: c}}},
         POD: {valueFrom: {fieldRef: {fieldPath: metadata.name}}}}}""")
        .step("replaceController: {jar: next.jar, args: [v2]}").step("expectFresh: a/b").step("expectServed: a/b")
        .step("restartAtRest: {}")
        .budgets("{writes: 3, requests: {list pods: 2, '* secrets': 0}}").budgets("{requests: 9}").scenario();

    assertThat(ScenarioFiles.toDocument(typed).get("spec")).isEqualTo(ScenarioFiles.toDocument(written).get("spec"));
    assertThat(ScenarioFiles.fromDocument(ScenarioFiles.toDocument(typed), "a").budgets()).hasSize(4);
  }

  @SimTest(seeds = 2)
  void aHeldWatchShowsTheStaleCache(Simulation sim) {
    sim.main(OverCreatingOperator.class).setup("manifests/webapp-crd.yaml").faults().ignore(BuiltinCheck.EXPECTATIONS)
        .settle()
        .holdWatch("Pod").apply("manifests/shop.yaml").advance(Duration.ofSeconds(10)).scale("webapp/shop", 6)
        .advance(Duration.ofSeconds(10)).expect(cluster -> assertThat(cluster.list(Pod.class)).hasSize(11))
        .releaseWatch("Pod").eventually(count("Pod", "").exactly(6)).run();
  }

  @SimTest(seeds = 2)
  void aCrashStrikesAtTheChosenWrite(Simulation sim) {
    sim.main(WebAppOperator.class).setup("manifests/webapp-crd.yaml").faults().settle().crashAt(2)
        .apply("manifests/shop.yaml")
        .advance(Duration.ofMillis(900)).expect(count("Pod", "").exactly(2)).eventually(count("Pod", "").exactly(5))
        .run();
  }

  @SimTest(seeds = 20)
  void aFakeSurvivesCrashesAndItsOwnFaults(Simulation sim) {
    var result = sim.fake(BucketApi.class, FakeBuckets.class)
        .controller(() -> new BucketReconciler(Fakes.get(BucketApi.class))).setup(GREETING)
        .apply("manifests/hello.yaml")
        .faults(FaultKind.CRASH, FaultKind.FAKE_DELAY, FaultKind.FAKE_ERROR, FaultKind.FAKE_LOST_REPLY)
        .eventually(cluster -> {
          assertThat(cluster.fake(FakeBuckets.class).labels()).containsExactly("hello");
          assertThat(cluster.calls()).extracting(ClusterView.Call::method, ClusterView.Call::args)
              .containsOnlyOnce(tuple("create", List.of("hello")));
        }).run();

    assertThat(result.coverage().fired()).hasSize(4);
  }

  @SimTest(seeds = 1)
  void aFailedAssertionIsReportedWithItsLine(Simulation sim) {
    sim.controller(GreetingReconciler::new).setup(GREETING).apply("manifests/hello.yaml")
        .eventually(cluster -> assertThat(cluster.list(Greeting.class)).isEmpty());

    assertThatThrownBy(sim::run).isInstanceOf(AssertionError.class).hasMessageContainingAll(
        "FAILED aFailedAssertionIsReportedWithItsLine", "the assertions at JavaApiTest.java:", "Expecting empty",
        "replay");
  }

  @SimTest(seeds = 1)
  void aCheckThatThrowsProvesNothing(Simulation sim) {
    sim.controller(GreetingReconciler::new).setup(GREETING).apply("manifests/hello.yaml")
        .always(
            cluster -> cluster.list(Greeting.class).forEach(it -> assertThat(it.getStatus().message()).isNotEmpty()));

    assertThatThrownBy(sim::run).hasMessageContainingAll("INCONCLUSIVE", "NullPointerException");
  }

  @Test
  void theBuilderMakesTheScenarioThatAFileDoes() {
    Simulation sim = Simulation.named("scale-up");
    sim.main(WebAppOperator.class).setup("manifests/webapp-crd.yaml").apply("manifests/shop.yaml").settle()
        .scale("webapp/shop", 7).restart()
        .eventually(count("Pod", "app=shop").exactly(7))
        .eventually(matches("{kind: WebApp, metadata: {name: shop}, status: {readyReplicas: 7}}"));

    assertThat(sim.scenario()).usingRecursiveComparison().ignoringFieldsOfTypes(Origin.class)
        .ignoringFields("name", "controllers.classpath").withEqualsForType(JsonObject::equals, JsonObject.class)
        .isEqualTo(ScenarioFiles.read(Path.of("examples/scale-up.yaml")));
  }
}
