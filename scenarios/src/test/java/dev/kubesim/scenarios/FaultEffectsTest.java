package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.internal.entry.Plans;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Gap;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Scenario;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The effects of faults that exist only in a JVM process: what its client library lets its own code see. */
class FaultEffectsTest {
  private static String report(Trial trial, FaultKind kind, int afterSteps, int ordinal, int seconds) {
    Scenario scenario = trial.and("cluster: {controllers: false}").scenario();
    Fault fault = new Fault.Disruption(kind, new Fault.Trigger(afterSteps, ordinal, Duration.ZERO), 0,
        Duration.ofSeconds(seconds));
    return Samples.report(Samples.SEARCH.run(scenario, Plans.draw(scenario, 1).withFaults(List.of(fault))));
  }

  private static String noted(String name, String value) {
    return "{matches: {kind: ConfigMap, metadata: {name: " + name + "}, data: {value: '" + value + "'}}}";
  }

  @ParameterizedTest
  @CsvSource({"SERVER_ERROR, 2, 0, ok after 0s, 3", "OUTAGE, 1, 5, ok after 6s, 3", "DENIAL, 2, 0, 403 after 0s, 2",
      "HANG, 2, 60, no answer after 10s, 2", "LATE_REPLY, 2, 15, no answer after 10s, 3",
      "LONG_OUTAGE, 1, 45, no answer after 19s, 2"})
  void fabric8HidesAShortFaultAndPassesOnTheOthers(FaultKind kind, int ordinal, int seconds, String seen, int maps) {
    Trial trial = Trial.main("Stopwatch")
        .and("eventually: [" + noted("timed", seen) + ", {count: {kind: ConfigMap, exactly: " + maps + "}}]");

    assertThat(report(trial, kind, 0, ordinal, seconds)).startsWith("HELD").contains(kind.label());
  }

  @Test
  void aLoopThatLastsOnlyWhileAWatchRequestHangsIsExcused() {
    Scenario scenario = Trial.main("Remaker").and("""
        setup: [{apiVersion: v1, kind: ConfigMap, metadata: {name: owner}}]
        limits: {chain: 100}
        steps: [{wait: 7s}, {delete: configmap/owner}]
        """).scenario();
    // The first request lists the owners, and the second watches them.
    Fault hang = new Fault.Disruption(FaultKind.HANG, new Fault.Trigger(0, 2, Duration.ZERO), 0, Duration.ofMinutes(1));
    List<PlannedStep> steps = IntStream.range(0, scenario.steps().size())
        .mapToObj(step -> new PlannedStep(step, List.of(), new Gap(Duration.ZERO, 0))).toList();

    ScenarioResult result = Samples.SEARCH.run(scenario, new Plan(1, steps, List.of(hang)));

    assertThat(Samples.report(result)).startsWith("HELD");
    assertThat(result.coverage().writes()).isGreaterThan(150);
  }

  @Test
  void aServiceAnswersLate() {
    Trial trial = Trial.main("Stopwatch", "'http://a.example.test/'")
        .and("services: [{host: a.example.test, class: dev.kubesim.fixtures.Callers$Counter}]\neventually: ["
            + noted("timed", "200 after 3s") + "]");

    assertThat(report(trial, FaultKind.FAKE_DELAY, 0, 1, 3)).startsWith("HELD");
  }

  @Test
  void aShutdownRunsTheShutdownHooks() {
    Trial trial = Trial.main("Processes", "cleans-up").and("eventually: [" + noted("cleaned-up", "hook") + "]");

    assertThat(report(trial, FaultKind.SHUTDOWN, 0, 1, 1)).startsWith("HELD");
  }

  private static Trial greeting() {
    return new Trial("reconcilers: [dev.kubesim.samples.greeting.GreetingReconciler]", "").and("""
        setup: [manifests/greeting-crd.yaml]
        steps:
          - settle: {}
          - apply: manifests/hello.yaml
          - expect: {matches: {kind: Greeting, status: {observedGeneration: 1}}, within: 10s}
        """);
  }

  @Test
  void theSdkOutlastsALongOutageWhichDoesNotUseUpTheTimeOfAnExpect() {
    assertThat(report(greeting(), FaultKind.LONG_OUTAGE, 2, 0, 60)).startsWith("HELD").contains("longOutage");
  }

  @Test
  void theSdkGivesUpInAnExtendedOutageAndTheReportSaysThatThisIsHarsh() {
    assertThat(report(greeting(), FaultKind.EXTENDED_OUTAGE, 2, 0, 180)).startsWith("FAILED")
        .contains("it never came true", "this needs the harsh fault \"extendedOutage\"");
  }
}
