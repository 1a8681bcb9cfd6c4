package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.kit.ReconcileClock;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import dev.kubesim.controllers.kit.Timestamps;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How a Job will end. One condition announces that, and another follows once its Pods have stopped. */
record JobOutcome(boolean success, String reason, String message) {
  static final JobOutcome COMPLETED =
      new JobOutcome(true, "CompletionsReached", "Reached expected number of succeeded pods");

  private static final String WILL_SUCCEED = "SuccessCriteriaMet";
  private static final String WILL_FAIL = "FailureTarget";

  /** The fate that ends the Job whatever its remaining Pods do. */
  static Optional<JobOutcome> sealedFor(PodCounts tally, ReconcileClock agenda) {
    return announced(tally.job.object("status")).or(() -> byPolicy(tally)).or(() -> byLimits(tally, agenda))
        .or(() -> Jobs.isIndexed(tally.job) ? byIndexes(tally) : Optional.empty());
  }

  JsonObject announcement() {
    return Conditions.of(success ? WILL_SUCCEED : WILL_FAIL, true, reason, message);
  }

  JsonObject ending() {
    return Conditions.of(success ? "Complete" : "Failed", true, reason, message);
  }

  private static Optional<JobOutcome> announced(JsonObject status) {
    return Stream.of(WILL_SUCCEED, WILL_FAIL).filter(type -> Conditions.holds(status, type)).findFirst()
        .map(type -> Conditions.find(status, type))
        .map(it -> new JobOutcome(it.text("type").equals(WILL_SUCCEED), it.text("reason"), it.text("message")));
  }

  private static Optional<JobOutcome> byPolicy(PodCounts tally) {
    return tally.pods.stream().filter(pod -> Jobs.failed(tally.job, pod)).map(pod -> FailureRule.of(tally.job, pod))
        .filter(rule -> rule.action().equals("FailJob")).findFirst()
        .flatMap(rule -> failure("PodFailurePolicy", rule.message()));
  }

  private static Optional<JobOutcome> byLimits(PodCounts tally, ReconcileClock agenda) {
    JsonObject spec = tally.job.object("spec");
    long limit = spec.integer("backoffLimit", Integer.MAX_VALUE);
    if (tally.failed() > limit || restarts(tally) >= Math.max(1, limit)) {
      return failure("BackoffLimitExceeded", "Job has reached the specified backoff limit");
    }
    Instant start = Timestamps.parse(tally.job.object("status").text("startTime")).orElse(agenda.now());
    // The clock starts again on resumption, which the status has yet to record.
    boolean paused = spec.flag("suspend") || Conditions.holds(tally.job.object("status"), "Suspended");
    return spec.has("activeDeadlineSeconds") && !paused
        && agenda.reached(start, spec.integer("activeDeadlineSeconds", 0))
            ? failure("DeadlineExceeded", "Job was active longer than specified deadline")
            : Optional.empty();
  }

  private static long restarts(PodCounts tally) {
    if (!WorkloadSpecs.template(tally.job).object("spec").text("restartPolicy").equals("OnFailure")) {
      return 0;
    }
    return tally.pods.stream().filter(pod -> !Pods.isFinished(pod)).flatMap(pod -> Jobs.containerStatuses(pod).stream())
        .mapToLong(container -> container.integer("restartCount", 0)).sum();
  }

  private static Optional<JobOutcome> byIndexes(PodCounts tally) {
    JsonObject spec = tally.job.object("spec");
    long completions = spec.integer("completions", 0);
    int failed = tally.failedIndexes.cardinality();
    if (failed > spec.integer("maxFailedIndexes", Long.MAX_VALUE)) {
      return failure("MaxFailedIndexesExceeded", "Job has exceeded the specified maximal number of failed indexes");
    }
    if (failed > 0 && failed + tally.succeeded() >= completions) {
      return failure("FailedIndexes", "Job has failed indexes");
    }
    List<JsonObject> rules = spec.object("successPolicy").array("rules").objects();
    for (int i = 0; i < rules.size(); i++) {
      JsonObject rule = rules.get(i);
      BitSet hits = rule.has("succeededIndexes")
          ? Indexes.parse(rule.text("succeededIndexes"), completions)
          : (BitSet) tally.completedIndexes.clone();
      long needed = rule.integer("succeededCount", hits.cardinality());
      hits.and(tally.completedIndexes);
      if (!hits.isEmpty() && hits.cardinality() >= needed) {
        return Optional.of(new JobOutcome(true, "SuccessPolicy", "Matched rules at index " + i));
      }
    }
    return Optional.empty();
  }

  private static Optional<JobOutcome> failure(String reason, String message) {
    return Optional.of(new JobOutcome(false, reason, message));
  }
}
