package dev.kubesim.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A controller that never worked proves nothing, and one that has stopped working has a bug. */
class RecoveryTest {
  private static final String CALM =
      "setup: [manifests/greeting-crd.yaml]\ncluster: {controllers: false}\nfaults: []\n";
  private static final String NOBODY = "{apply: {apiVersion: example.com/v1, kind: Greeting, metadata: {name: hello},"
      + " spec: {who: nobody}}}";
  private static final String BREAKS = "steps: [{apply: manifests/hello.yaml}, {settle: }, " + NOBODY;
  private static final String FAILED = "FAILED trial: check \"recovers\"";

  private static Trial failing(String how) {
    return Trial.reconciler("Failures").with("env: {FAILURE: " + how + "}").and(CALM + "ignore: [observed-generation]");
  }

  @Test
  void anotherCheckThatTheFailureBreaksNamesItToo() {
    Trial trial = Trial.reconciler("Failures").with("env: {FAILURE: throws}").and(CALM + BREAKS + "]");

    assertThat(trial.report(1)).startsWith("FAILED trial: check \"observed-generation\"")
        .containsPattern("also +the last reconcile of Greeting default/hello failed with IllegalArgumentException");
    assertThat(trial.and("expectFailing: [greeting]").report(1)).startsWith("HELD");
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      throws   | FAILED | 6 failures in a row
      reports  | FAILED | nobody cannot be greeted
      gives-up | FAILED | was not tried again
      slips    | FAILED | NullPointerException
      rejects  | HELD   | warning: failures rejected Greeting default/hello
      swallows | HELD   | warning: a write of failures was refused, and never made good
      """)
  void anEditThatFailsForGoodIsReported(String how, String verdict, String says) {
    assertThat(failing(how).and(BREAKS + "]").report(1)).startsWith(verdict.equals("HELD") ? verdict : FAILED)
        .contains(says);
  }

  @ParameterizedTest
  @CsvSource({"throws, ']'", "rejects, ']'", "throws, ', {settle: }, {delete: greeting/hello}]'"})
  void addingAFinalizerAndCleaningUpAreNotWorking(String how, String rest) {
    assertThat(failing(how).and("steps: [" + NOBODY + rest).report(1))
        .startsWith("INCONCLUSIVE trial: failures never worked: every reconcile of Greetings failed")
        .contains("IllegalArgumentException: nobody cannot be greeted (Failures.java:");
  }

  @Test
  void failingForAWhileIsFine() {
    assertThat(failing("throws").and("steps: [" + NOBODY + ", {settle: }, {apply: manifests/hello.yaml}]").report(1))
        .startsWith("HELD").containsPattern("checks held .*recovers").doesNotContain("warning");
  }

  @Test
  void anObjectThatTheSdkBroughtBackIsNotTheControllersFailure() throws IOException {
    assertThat(Trial.reconciler("Failures").with("env: {FAILURE: throws}").and(Trial.optionalSpec()).and("""
        cluster: {controllers: false}
        faults: []
        ignore: [observed-generation]
        steps:
          - apply: {apiVersion: example.com/v1, kind: Greeting, metadata: {name: other}, spec: {who: you}}
          - settle: {}
          - holdWatch: Greeting
          - apply: manifests/hello.yaml
          - delete: greeting/hello
          - releaseWatch: Greeting
        """).report(6)).startsWith("HELD").contains("brought back a deleted Greeting with no spec");
  }

  @Test
  void aScenarioCanExpectAFailure() {
    assertThat(failing("throws").and("steps: [" + NOBODY + "]\nexpectFailing: [greeting/hello]").report(1))
        .startsWith("HELD").doesNotContain("warning");
    assertThat(failing("throws").and(BREAKS + "]\nexpectFailing: [greeting/other]").report(1)).startsWith(FAILED);
    assertThat(failing("throws").and("steps: [{apply: manifests/hello.yaml}]\nexpectFailing: [greetings]").report(1))
        .startsWith("HELD").contains("\"greetings\" is under expectFailing, but never failed");
  }

  @Test
  void aCheckOfTheStatusExpectsOnlyAnErrorThatWasPutThere() {
    String check = "]\neventually: [{matches: {kind: Greeting, status: {message: %s}}}]";

    assertThat(failing("reports").and(BREAKS + check.formatted("Error")).report(1)).startsWith("HELD");
    assertThat(failing("throws").and(BREAKS + check.formatted("Hello")).report(1)).startsWith(FAILED);
  }

  @Test
  void withNoReconcilesToSeeARefusalTells() {
    assertThat(Trial.main("Failures", "writes").and(CALM + "steps: [" + NOBODY + "]").report(1))
        .startsWith("INCONCLUSIVE trial: failures never worked: every write was refused").contains("got 422");
    assertThat(Trial.main("Failures", "writes").and(CALM + BREAKS + "]").report(1)).startsWith(FAILED)
        .contains("ConfigMap \"No_Body\" is invalid");
  }

  @Test
  void anExceptionThatFabric8OnlyLogsIsNamed() {
    assertThat(Trial.main("Failures", "throws").and(CALM + BREAKS + "]").report(1)).startsWith(FAILED)
        .contains("the handler failed with IllegalStateException: nobody is there");
    assertThat(
        Trial.main("Failures", "throws").and(CALM + BREAKS + ", {settle: }, {apply: manifests/hello.yaml}]").report(1))
        .startsWith("HELD").containsPattern("warning: an informer's handler in failures threw.*nobody is there");
  }

  @Test
  void anExceptionThatTheControllerOnlyLogsIsWarnedOf() {
    assertThat(Trial.main("Failures", "logs").and(CALM + BREAKS + "]").report(1)).startsWith("HELD")
        .containsPattern("warning: .* after its last write.*IllegalStateException: nobody is there");
  }

  @Test
  void anObjectThatEndsEveryLifeBreaksTheCheck() {
    assertThat(Trial.main("Failures", "exits").and(CALM + BREAKS + "]").report(1)).startsWith(FAILED)
        .contains("failures-0 to stay up", "with status 7", "logged: cannot greet nobody");
    assertThat(
        Trial.main("Failures", "exits").and(CALM + BREAKS + ", {settle: }, {apply: manifests/hello.yaml}]").report(1))
        .startsWith("HELD");
  }

  @ParameterizedTest
  @CsvSource({"throws, DATABASE_URL is not set", "hangs, never got as far as using the API server"})
  void oneControllerOfSeveralThatNeverStartsIsNamed(String behaviour, String says) {
    assertThat(Trial.main("Processes", behaviour).beside(Trial.reconciler("Failures"))
        .and(CALM + "steps: [{apply: manifests/hello.yaml}]").report(1))
        .startsWith("INCONCLUSIVE trial: processes never worked").contains(says);
  }

  @Test
  void anIgnoredCheckIsNotSaidToHaveHeld() {
    assertThat(Trial.reconciler("Failures").with("env: {FAILURE: throws}")
        .and(CALM + BREAKS + "]\nignore: [recovers, observed-generation, settles, deadlock]").report(1))
        .startsWith("HELD")
        .doesNotContain("recovers", "settles", "deadlock");
    assertThat(Trial.steps("[{settle: }]").report(1)).startsWith("HELD").containsPattern("not applicable .*deadlock");
  }
}
