package dev.kubesim.controllers.internal.job;

import dev.kubesim.apiserver.Metadata;
import dev.kubesim.apiserver.json.Json;
import dev.kubesim.apiserver.json.JsonArray;
import dev.kubesim.apiserver.json.JsonObject;
import dev.kubesim.controllers.internal.pods.Pods;
import dev.kubesim.controllers.internal.workload.WorkloadSpecs;
import dev.kubesim.controllers.kit.Conditions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A Job's next status. An ended Pod is first noted in it by UID, then loses its finalizer, and only then is counted,
 * so that a crash at any point counts it exactly once.
 */
final class NextStatus {
  private final PodCounts tally;
  private final String now;
  private final Set<String> succeeded;
  private final Set<String> failed;
  private final Set<String> held = new HashSet<>();
  private JsonObject status;

  NextStatus(PodCounts tally, List<JsonObject> deleted, int created, String now) {
    this.tally = tally;
    this.now = now;
    this.succeeded = new LinkedHashSet<>(tally.uncounted("succeeded"));
    this.failed = new LinkedHashSet<>(tally.uncounted("failed"));
    tally.tracked.forEach(pod -> held.add(Metadata.uid(pod)));
    JsonObject job = tally.job;
    long ready = tally.active.stream().filter(Pods::isReady).count() - deleted.stream().filter(Pods::isReady).count();
    status =
        WorkloadSpecs.withCount(job.object("status"), "active", (long) tally.active.size() - deleted.size() + created)
            .with("ready", ready).with("terminating", tally.terminating() + deleted.size());
    if (!status.has("startTime") && !job.object("spec").flag("suspend")) {
      status = status.with("startTime", now);
    }
    if (Jobs.isIndexed(job)) {
      String completed = Indexes.format(tally.completedIndexes);
      status = WorkloadSpecs.withCount(status, "succeeded", tally.succeeded())
          .withOptional("completedIndexes", completed.isEmpty() ? null : Json.of(completed))
          .withOptional("failedIndexes",
              Jobs.hasLimitPerIndex(job) ? Json.of(Indexes.format(tally.failedIndexes)) : null);
    }
  }

  boolean hasActivePods() {
    return status.has("active");
  }

  /** Says whether that is news. */
  boolean suspended(boolean suspend) {
    if (suspend == Conditions.holds(status, "Suspended")) {
      return false;
    }
    set(suspend
        ? Conditions.of("Suspended", true, "JobSuspended", "Job suspended")
        : Conditions.of("Suspended", false, "JobResumed", "Job resumed"));
    status = suspend ? status : status.with("startTime", now);
    return true;
  }

  /** Notes the Pods that the Job is done with, and gives them, to be released once {@link #status} is written. */
  List<JsonObject> note(Optional<JobOutcome> fate) {
    JsonObject job = tally.job;
    fate.ifPresent(it -> set(it.announcement()));
    boolean over = fate.isPresent() || Metadata.isBeingDeleted(job);
    List<JsonObject> done = new ArrayList<>();
    for (JsonObject pod : tally.tracked) {
      boolean hasFailed = Jobs.failed(job, pod);
      if (!over && !Jobs.succeeded(pod) && (!hasFailed || pod.equals(tally.lastAttempts.get(Indexes.of(job, pod))))) {
        continue;
      }
      done.add(pod);
      String uid = Metadata.uid(pod);
      if (Jobs.succeeded(pod)) {
        if (!Jobs.isIndexed(job) && !failed.contains(uid)) {
          succeeded.add(uid);
        }
      } else if ((hasFailed || fate.filter(it -> !it.success()).isPresent()) && tally.isWanted(pod)
          && FailureRule.of(job, pod).counts()) {
        failed.add(uid);
      }
    }
    return done;
  }

  void released(List<JsonObject> pods) {
    pods.forEach(pod -> held.remove(Metadata.uid(pod)));
  }

  /** Ends the Job if every Pod has stopped and been counted, and says whether it has. */
  boolean end(JobOutcome fate) {
    if (!held.isEmpty() || status.integer("terminating", 0) > 0) {
      return false;
    }
    set(fate.ending());
    status = fate.success() ? status.with("completionTime", now) : status;
    return true;
  }

  JsonObject status() {
    JsonObject result = status.with("uncountedTerminatedPods", JsonObject.EMPTY);
    return counted(counted(result, "succeeded", succeeded), "failed", failed);
  }

  private JsonObject counted(JsonObject base, String outcome, Set<String> noted) {
    List<String> pending = noted.stream().filter(held::contains).toList();
    JsonObject result =
        WorkloadSpecs.withCount(base, outcome, base.integer(outcome, 0) + noted.size() - pending.size());
    return pending.isEmpty() ? result : result.withPath(JsonArray.ofTexts(pending), "uncountedTerminatedPods", outcome);
  }

  private void set(JsonObject condition) {
    status = Conditions.set(status, condition.with("lastProbeTime", now), now);
  }
}
