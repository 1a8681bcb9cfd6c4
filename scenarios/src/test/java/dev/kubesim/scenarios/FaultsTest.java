package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.internal.entry.Plans;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.plan.PlannedStep;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.Verdict;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A correct operator survives each standard fault, and each harsh one breaks an operator that is open to it. */
class FaultsTest {
  private static ScenarioResult run(String example, List<FaultKind> kinds, int runs) {
    Scenario base = ScenarioFiles.read(Path.of("examples", example + ".yaml"));
    return Samples.SEARCH.run(base.withFaults(new Faults(kinds, true)),
        Search.Options.of(runs).withStrategy(Search.Strategy.RANDOM).withAfterFailure(Search.AfterFailure.STOP));
  }

  @ParameterizedTest
  @ValueSource(strings = {"scale-up", "leader-election", "replicaset", "failover", "two-edits"})
  void correctSamplesSurviveTheStandardMix(String example) {
    assertThat(Samples.report(run(example, Faults.STANDARD.kinds(), Samples.runs(8, 1000)))).startsWith("HELD")
        .doesNotContain("never fired");
  }

  @Test
  void recreateSparesAnObjectWhoseGenerationACheckCountsOn() {
    assertThat(Samples.report(run("observed-generation", List.of(FaultKind.RECREATE), 10))).startsWith("HELD")
        .contains("never fired");
  }

  @Test
  void everyStandardFaultFires() {
    assertThat(run("replicaset", Faults.STANDARD.kinds(), 50).coverage().fired())
        .containsExactlyElementsOf(
            Faults.STANDARD.kinds().stream().filter(it -> it != FaultKind.FAILOVER && !it.label().startsWith("fake"))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({"replicaset, LOST_REPLY, loses the reply", "replicaset, LATE_REQUEST, holds its request",
      "leader-election, STALE_LIST, still at rv", "leader-election, PAUSE, pauses",
      "leader-election, CLOCK_SKEW, sets the clock"})
  void aHarshFaultBreaksAnOperatorWithNoFencing(String example, FaultKind kind, String step) {
    assertThat(Samples.report(run(example, List.of(kind), 200))).startsWith("FAILED").contains(step,
        "this needs the harsh fault \"" + kind.label() + "\"");
  }

  @Test
  void generatedStepsShrinkToTheFewestAndSmallest() {
    Scenario scenario = Trial.steps("""
        - generate:
            count: [1, 9]
            values: {size: {range: [0, 40]}}
            steps: [{scale: {target: deploy/shop, replicas: $(size)}}, {rolloutRestart: deploy/shop}, {wait: 1s}]
        """).and("always: [{count: {kind: Pod, atMost: 9}}]").scenario();
    Plan plan = ((Verdict.Violated) Samples.SEARCH.run(scenario, 20).verdict()).failure().plan();
    assertThat(plan.plannedSteps()).extracting(PlannedStep::draws).containsExactly(List.of(0, 10));
  }

  @Test
  void aLongFaultDoesNotUseUpTheTimeToSettle() {
    Scenario scenario = Trial.steps("- settle: {}").and("limits: {settle: 3m}").scenario();
    Fault failure =
        new Fault.Disruption(FaultKind.NODE_FAILURE, new Fault.Trigger(1, 0, Duration.ZERO), 0, Duration.ofMinutes(9));

    assertThat(Samples.report(Samples.SEARCH.run(scenario, Plans.draw(scenario, 1).withFaults(List.of(failure)))))
        .startsWith("HELD").contains("nodeFailure");
  }
}
