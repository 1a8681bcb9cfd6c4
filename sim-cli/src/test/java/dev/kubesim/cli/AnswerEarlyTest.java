package dev.kubesim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.json.Json;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class AnswerEarlyTest extends CommandTests {
  @Test
  void aFailureIsSaidBeforeItIsShrunkAndASpentBudgetEndsEveryScenario() throws IOException {
    String manyPods = TWO_PODS.replace("replicas: 2", "replicas: $(n)");
    scenario("a", BUILTIN, "steps: [{generate: {values: {n: {range: [2, 99]}}, " + manyPods + "}}]", ONE_POD);
    scenario("b", BUILTIN, TWO_PODS);

    Printed run = kubesim("run", folder, "--budget", "1ms", "--json", "--out", folder.resolve("out"));

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).startsWith("a: found a run that breaks \"one-pod\"; shrinking it\n  expected  ")
        .contains("FAILED a", "the budget ran out while a failure was being shrunk", "HELD b: 1 run");
    assertThat(Json.parseObject(run.out()).array("scenarios").objects()).hasSize(2);
  }

  @Test
  void scenariosShareTheBudget() {
    assertThat(new Budget(Duration.ofDays(4)).shareOf(4)).isBetween(Duration.ofHours(23), Duration.ofDays(1));
  }
}
