package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.engine.result.Figure;
import dev.kubesim.engine.result.Health;
import dev.kubesim.engine.result.ScenarioResult;
import dev.kubesim.reports.internal.Finding;
import dev.kubesim.reports.internal.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The figures of a controller's work, budgets on them, and what reports must not show. */
class HealthTest {
  private static final Trial COUNTER = Trial.main("Writers", "counts-to", "3").and("faults: []");

  private static Trial habit(String habit) {
    return Trial.reconciler("Habits").with("env: {HABIT: " + habit + "}")
        .and("setup: [manifests/greeting-crd.yaml]\nsteps: [{apply: manifests/hello.yaml}]\nfaults: []");
  }

  @Test
  void countsWhatAReconcilerDid() {
    Health health = Samples.SEARCH.run(habit("updates-twice").scenario(), 1).coverage().health();

    assertThat(health.figures()).containsEntry(Figure.RECONCILES, Health.Amount.of(1))
        .containsEntry(Figure.FAILED_RECONCILES, Health.Amount.of(0))
        .containsEntry(Figure.CONFLICTS, Health.Amount.of(1))
        .containsEntry(Figure.WRITES, Health.Amount.of(5)).containsEntry(Figure.NO_OP_WRITES, Health.Amount.of(0))
        .containsKeys(Figure.QUEUE_DEPTH, Figure.QUEUE_WAIT, Figure.TIME_TO_CONVERGE);
    assertThat(health.requests()).containsEntry(new Health.Access("habits", "", "configmaps", "update"),
        Health.Amount.of(2));
    assertThat(health.permissions()).map(access -> access.verb() + " " + access.resource()).containsOnly(
        "list greetings",
        "watch greetings", "patch greetings/status", "create configmaps", "patch configmaps", "update configmaps");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      {conflicts: 1, reconciles: 1, queueWait: 1s, timeToConverge: 5s, requests: {update cm: 2}} | HELD trial
      {conflicts: 0}                   | FAILED trial: check "budgets.conflicts"
      {timeToConverge: 1ms}            | FAILED trial: check "budgets.timeToConverge"
      {requests: {update configmaps: 1}} | FAILED trial: check "budgets.requests[update configmaps]"
      """)
  void aBudgetIsTheMostThatARunMaySpend(String budgets, String verdict) {
    assertThat(habit("updates-twice").and("budgets: " + budgets).report(1)).startsWith(verdict);
  }

  @Test
  void aBudgetOnWhatCannotBeSeenProvesNothing() {
    assertThat(COUNTER.and("budgets: {reconciles: 100}").report(1)).startsWith("INCONCLUSIVE")
        .contains("budgets.reconciles");
    assertThat(COUNTER.and("budgets: {noOpWrites: 0}").report(1)).startsWith("FAILED");
  }

  @Test
  void aSecretIsMaskedWhereverItTurnsUp(@TempDir Path folder) throws IOException {
    ScenarioResult result = Samples.SEARCH.run(Trial.main("Blabber")
        .and("setup: [{apiVersion: v1, kind: Secret, metadata: {name: login}, stringData: {password: open-sesame}}]")
        .scenario(), 1);

    new Report(List.of(new Finding(result, Map.of())), List.of(), "kubesim").write(folder);

    assertThat(folder.resolve("index.html")).content().contains("logging in with *** or ***", "refused ***");
    assertThat(folder.toFile().listFiles()).hasSize(4)
        .allSatisfy(file -> assertThat(file).content().doesNotContain("open-sesame", "b3Blbi1zZXNhbWU"));
  }
}
