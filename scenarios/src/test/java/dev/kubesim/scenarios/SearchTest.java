package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.Search;
import dev.kubesim.engine.plan.Fault;
import dev.kubesim.engine.plan.Plan;
import dev.kubesim.engine.replay.Replay;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.engine.result.SearchCoverage;
import dev.kubesim.engine.scenario.FaultKind;
import dev.kubesim.engine.scenario.Faults;
import dev.kubesim.engine.scenario.Scenario;
import dev.kubesim.engine.scenario.ScenarioFiles;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.JsonReport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What a search tries, and what it says of what it found. */
class SearchTest {
  private static Scenario read(String file) {
    return ScenarioFiles.read(Path.of("catalogue", file + ".yaml"));
  }

  @Test
  void theFirstRunHasNoFaultsAndAimedRunsCount() {
    Scenario scenario = read("fixed/recorded-later");

    assertThat(Samples.SEARCH.run(scenario, 1).coverage().fired()).isEmpty();
    SearchCoverage few = Samples.SEARCH.run(scenario, 6).searchCoverage();
    SearchCoverage many = Samples.SEARCH.run(scenario, 40).searchCoverage();

    assertThat(few.runs()).isEqualTo(6);
    assertThat(few.aimed()).isEqualTo(3);
    // 26 of the 40 may be aimed, and each is only while some aim is left untried.
    assertThat(many.aimed()).isBetween(3 * few.aimed(), 26);
    assertThat(many.behaviours()).isGreaterThan(Samples.SEARCH.run(scenario, 1).searchCoverage().behaviours());
  }

  @Test
  void onlyTheScenariosFaultsAreUsed() {
    Scenario scenario = read("broken/recorded-later").withFaults(new Faults(List.of(FaultKind.CONFLICT), true));

    ScenarioResult result = Samples.SEARCH.run(scenario, 20);

    assertThat(Samples.report(result)).startsWith("HELD");
    assertThat(result.coverage().fired()).containsExactly(FaultKind.CONFLICT);
  }

  @Test
  void aSpentBudgetEndsASearchAfterItsFirstRun() {
    assertThat(Samples.SEARCH
        .run(read("fixed/janitor"), Search.Options.of(Integer.MAX_VALUE).withBudget(Duration.ofNanos(-1))).runs())
        .isOne();
  }

  @Test
  void distinctFailuresAreGroupedAndAllReported() {
    Scenario scenario = new Trial("main: dev.kubesim.samples.catalogue.RecordedLater", "").and("""
        setup: [manifests/greeting-crd.yaml]
        steps: [{apply: manifests/hello.yaml}, {expect: {name: prompt, within: 500ms, count: {kind: cm, atLeast: 1}}}]
        cluster: {controllers: false}
        """).scenario();

    ScenarioResult result =
        Samples.SEARCH.run(scenario, Search.Options.of(60).withAfterFailure(Search.AfterFailure.KEEP_GOING));

    assertThat(result.searchCoverage().runs()).isEqualTo(60);
    assertThat(result.failures()).allMatch(group -> group.count() > 1).map(group -> group.failure().check())
        .containsExactlyInAnyOrder("prompt", "duplicate-children");
    assertThat(Samples.report(result)).contains("\"prompt\" violated",
        "\"duplicate-children\" violated");
    assertThat(JsonReport.of(List.of(new Finding(result, Map.of())))).contains("otherFailures");
  }

  @Test
  void aReplayHoldsOnceFixedAndSaysWhenItNoLongerApplies() {
    Plan plan = Samples.SEARCH.run(read("broken/recorded-later")).failures().getFirst().failure().plan();
    Plan unreachable = plan.withFaults(List.of(plan.faults().getFirst().at(new Fault.Trigger(1, 99, Duration.ZERO))));

    assertThat(Samples.report(Samples.SEARCH.replay(read("fixed/recorded-later"), plan))).startsWith("HELD");
    assertThat(Samples.report(Samples.SEARCH.replay(read("fixed/recorded-later"), unreachable)))
        .startsWith("INCONCLUSIVE").contains("this replay no longer applies");
    assertThat(Samples.SEARCH.replay(new Replay(read("broken/recorded-later"), List.of(), unreachable,
        "duplicate-children", "an older trace", Optional.empty()), Search.Options.DEFAULT_RUNS).account())
        .contains("around the saved one, and the bug is still there");
  }
}
