package dev.kubesim.controllers;

import static dev.kubesim.controllers.JobManifests.job;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobTest {
  private static final String COMPLETE = "SuccessCriteriaMet/CompletionsReached Complete/CompletionsReached ";
  private static final String INDEXED = "'completionMode': 'Indexed', ";
  private static final String INDEX = "batch.kubernetes.io/job-completion-index";

  private final TestCluster cluster = new TestCluster(1);

  @ParameterizedTest
  @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
      ""                                  | 1
      'completions': 5, 'parallelism': 2  | 5
      'completions': 2, 'parallelism': 9  | 2
      'parallelism': 3                    | 3
      """)
  void runsAsManyPodsAsItNeedsAndThenRests(String spec, int pods) {
    JsonObject job = start(job("report:1", spec));
    cluster.pass(20);
    assertThat(outcome(job)).isEqualTo(COMPLETE + "succeeded=" + pods);
    assertThat(cluster.all("pods")).hasSize(pods).allMatch(pod -> Metadata.finalizers(pod).isEmpty());
    assertThat(cluster.events(job)).hasSize(pods + 1).endsWith("job-controller Completed: Job completed");
    assertThat(cluster.timers.pending()).as("callbacks pending").isZero();
  }

  @Test
  void waitsTwiceAsLongAfterEachFailureAndFailsOnceMoreThanItsLimit() {
    JsonObject job = start(job("report:fail", "'backoffLimit': 2"));
    List<Integer> counts = new ArrayList<>();
    for (int seconds : List.of(10, 5, 15, 10)) {
      cluster.pass(seconds);
      counts.add(cluster.all("pods").size());
    }
    assertThat(counts).containsExactly(1, 2, 2, 3);
    assertThat(outcome(job)).isEqualTo(failed("BackoffLimitExceeded") + "failed=3");
  }

  @Test
  void restartsInPlaceCountAgainstTheLimit() {
    JsonObject job =
        start(job("", "").with("spec", JobManifests.spec("report:fail", "OnFailure", "'backoffLimit': 2")));
    cluster.pass(10);
    assertThat(outcome(job)).isEqualTo(failed("BackoffLimitExceeded") + "failed=1");
    assertThat(cluster.all("pods")).isEmpty();
  }

  @Test
  void suspensionDeletesPodsUncountedAndRestartsTheDeadline() {
    JsonObject job = start(job("report:unready", "'activeDeadlineSeconds': 30"));
    cluster.pass(20);
    cluster.patch(job, "{'spec': {'suspend': true}}");
    cluster.pass(100);
    assertThat(outcome(job)).isEqualTo("Suspended/JobSuspended");
    assertThat(cluster.all("pods")).isEmpty();
    cluster.patch(job, "{'spec': {'suspend': false}}");
    cluster.pass(28);
    assertThat(outcome(job)).isEqualTo("active=1");
    cluster.pass(6);
    assertThat(outcome(job)).isEqualTo(failed("DeadlineExceeded") + "failed=1");
  }

  @ParameterizedTest
  @CsvSource({"TerminatingOrFailed, 2", "Failed, 1"})
  void aTerminatingPodIsReplacedAsThePolicySays(String policy, int pods) {
    start(job("report:1", "'podReplacementPolicy': '" + policy + "'"),
        PodRule.ANY.withNeverReady(true).withShutdown(Duration.ofSeconds(25)));
    cluster.pass(5);
    cluster.delete(cluster.all("pods").get(0));
    cluster.pass(20);
    assertThat(cluster.all("pods")).hasSize(pods);
    cluster.pass(20);
    assertThat(cluster.all("pods")).hasSize(1).allMatch(Pods::isActive);
  }

  @Test
  void eachIndexHasItsOwnLimitOfFailures() {
    JsonObject job = start(job("report:1", INDEXED + "'completions': 6, 'parallelism': 2, 'backoffLimitPerIndex': 1"),
        PodRule.forSelector(INDEX + "=2").withExitCode(1));
    cluster.pass(60);
    assertThat(outcome(job)).isEqualTo(failed("FailedIndexes") + "succeeded=5 failed=2");
    JsonObject status = cluster.current(job).object("status");
    assertThat(List.of(status.text("completedIndexes"), status.text("failedIndexes"))).containsExactly("0,1,3-5", "2");
    assertThat(cluster.all("pods")).filteredOn(pod -> Metadata.name(pod).startsWith("report-2-"))
        .extracting(pod -> pod.object("spec").text("hostname")).containsExactly("report-2", "report-2");
  }

  @Test
  void aSuccessPolicyEndsTheOtherPodsWithoutCountingThem() {
    JsonObject job = start(job("report:1", INDEXED
        + "'completions': 3, 'parallelism': 3, 'successPolicy': {'rules': [{'succeededIndexes': '0'}]}"),
        PodRule.forSelector(INDEX + "!=0").withNeverReady(true));
    cluster.pass(10);
    assertThat(outcome(job)).isEqualTo("SuccessCriteriaMet/SuccessPolicy Complete/SuccessPolicy succeeded=1");
    assertThat(cluster.all("pods")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(delimiter = '|', textBlock = """
      FailJob | In    | FailureTarget/PodFailurePolicy Failed/PodFailurePolicy failed=1
      FailJob | NotIn | FailureTarget/BackoffLimitExceeded Failed/BackoffLimitExceeded failed=2
      Ignore  | In    | ''
      """)
  void aFailurePolicyGoesByExitCode(String action, String operator, String outcome) {
    JsonObject job = start(job("report:1", """
        'backoffLimit': 1, 'podFailurePolicy': {'rules': [
          {'action': '%s', 'onExitCodes': {'operator': '%s', 'values': [42]}}]}""".formatted(action, operator)),
        PodRule.ANY.withExitCode(42));
    cluster.pass(60);
    assertThat(outcome(job)).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource({"Background, 0", "Foreground, 0", "Orphan, 1"})
  void aDeletedJobLeavesNoFinalizer(String propagation, int left) {
    JsonObject job = start(job("report:unready", ""));
    cluster.pass(5);
    cluster.delete(job, propagation);
    cluster.pass(5);
    assertThat(cluster.exists(job)).isFalse();
    assertThat(cluster.all("pods")).hasSize(left).allMatch(pod -> Metadata.finalizers(pod).isEmpty());
  }

  @Test
  void aFinishedJobGoesAfterItsTimeToLive() {
    JsonObject job = start(job("report:1", "'ttlSecondsAfterFinished': 60"));
    cluster.pass(60);
    assertThat(cluster.exists(job)).isTrue();
    cluster.pass(5);
    assertThat(cluster.exists(job)).isFalse();
    assertThat(cluster.all("pods")).isEmpty();
  }

  @Test
  void leavesAJobThatIsManagedElsewhere() {
    JsonObject job = start(job("report:1", "'managedBy': 'example.com/queue'"));
    cluster.pass(60);
    assertThat(cluster.current(job)).isEqualTo(job);
  }

  private JsonObject start(JsonObject job, PodRule... rules) {
    cluster.startControlPlane(List.of(rules));
    return cluster.create(job);
  }

  private String outcome(JsonObject job) {
    return JobManifests.outcome(cluster.current(job));
  }

  private static String failed(String reason) {
    return "FailureTarget/" + reason + " Failed/" + reason + " ";
  }
}
