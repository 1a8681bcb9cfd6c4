package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessesTest {
  private static final String IDLE = "INCONCLUSIVE trial: no controller did anything";
  private static final String NEVER_WORKED = "INCONCLUSIVE trial: processes never worked: it exits with status";

  @ParameterizedTest
  @ValueSource(strings = {"", Trial.DONE})
  void aControllerThatDoesNothingProvesNothing(String checks) {
    assertThat(process("idles").and(checks).report(2)).startsWith(IDLE);
    assertThat(process("throws").and(checks).report(2)).startsWith(NEVER_WORKED).contains("DATABASE_URL is not set");
  }

  @Test
  void aProcessThatExitsAtOnceHasItsLogShown() {
    assertThat(process("gives-up").and(Trial.DONE).report(1)).startsWith(NEVER_WORKED)
        .contains("processes-0 logged: DATABASE_URL is not set", "exits with status 2");
  }

  @Test
  void aNamedFaultThatNeverFiresIsWarnedOf() {
    assertThat(process("writes").and("faults: [crash, failover]").report(5)).startsWith("HELD")
        .contains("the fault \"failover\" never fired").doesNotContain("\"crash\" never fired");
  }

  @Test
  void aFailureThatDoesNotRepeatNamesTheStepThatDiffered() {
    assertThat(process("asks-the-jvm")
        .and("always: [{count: {kind: ConfigMap, exactly: 0}}]").report(1)).startsWith("INCONCLUSIVE")
        .containsPattern("The first step that differed is step \\d+:\\s+first run .*PATCH .*/configmaps/done")
        .containsPattern("different values of .data.value:\\s+first run +\"\\d+\"");
  }

  @Test
  void aDeadlockIsReportedWithBothStacks() {
    assertThat(process("deadlocks").report(1)).startsWith("FAILED trial: check \"deadlock\"")
        .contains("\"forwards\" waits for a lock held by \"backwards\"", "Processes.lockBoth");
  }

  @Test
  void spinningIsReportedWithItsStack() {
    assertThat(process("spins").and("faults: []").report(1)).startsWith("INCONCLUSIVE")
        .contains("is spinning", "Processes.spin");
  }

  @Test
  void exitRestartsOnlyThatProcess() {
    assertThat(process("exits-once").with("replicas: 2").and("""
        faults: []
        eventually:
          - count: {kind: ConfigMap, selector: host=processes-0, exactly: 2}
          - count: {kind: ConfigMap, selector: host=processes-1, exactly: 1}
        """).report(3)).startsWith("HELD");
  }

  @Test
  void aCrashRunsNoFinallyAndNoShutdownHook() {
    assertThat(process("cleans-up").and("faults: [crash]").and("always: [{count: {kind: ConfigMap, atMost: 1}}]")
        .report(5)).startsWith("HELD").contains("faults fired    crash");
  }

  @Test
  void eachReplicaCanServeTheSameHealthPort() {
    assertThat(process("serves-health").with("replicas: 2").and(Trial.DONE).report(3)).startsWith("HELD")
        .doesNotContain("advice");
  }

  @Test
  void mappersShareWhatReadsAModelOnlyIfTheirSettingsAreEqualAndNoneOfTheApplications() {
    assertThat(Trial.main("Mappers").and("""
        eventually:
          - matches:
              kind: ConfigMap
              data:
                value: null/null/shared upper/upper/shared null/null/shared alias/alias number-1/number-1 late/null
        """).report(3)).startsWith("HELD");
  }

  @Test
  void aKubeconfigChangesNothing() {
    assertThat(Path.of(System.getenv("KUBECONFIG"))).content().contains("namespace: elsewhere");

    assertThat(process("reads-its-settings").with("env: {KUBECONFIG: '" + System.getenv("KUBECONFIG") + "'}")
        .and("eventually: [{matches: {kind: ConfigMap, data: {value: default kubernetes.default.svc}}}]").report(1))
        .startsWith("HELD");
  }

  @ParameterizedTest
  @ValueSource(strings = {"opens-a-socket", "calls-a-service", "fetches-a-url"})
  void anOutgoingConnectionFailsByName(String behaviour) {
    assertThat(process(behaviour).report(1)).containsPattern("^INCONCLUSIVE .*not simulated.*billing\\.invalid");
  }

  private static Trial process(String behaviour) {
    return Trial.main("Processes", behaviour);
  }
}
